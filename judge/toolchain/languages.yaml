# The built-in languages. docs/languages.md explains the keys, and how to change or add one.
version: 1
languages:
  c:
    name: C
    aliases: [c17]
    extensions: [.c]
    companions: [.h]
    tools: [gcc]
    install: apt install gcc libc6-dev
    compile: ["{tool}", -std=gnu17, -O2, -pipe, -DONLINE_JUDGE, "{includes}", "{link}",
              -o, "{out}/main", "{sources}", -lm]
    run: ["{program}/main"]
    hello: |
      #include <stdio.h>
      int main(void) { puts("hello"); }

  cpp:
    name: C++
    aliases: [c++]
    extensions: [.cpp, .cc, .cxx, .c++, .C]
    companions: [.h, .hh, .hpp, .hxx, .inc, .inl, .ipp, .tcc, .tpp]
    tools: [g++]
    install: apt install g++
    compile: ["{tool}", -std=gnu++20, -O2, -pipe, -DONLINE_JUDGE, "{includes}", "{link}",
              -o, "{out}/main", "{sources}"]
    precompile: bits/stdc++.h
    run: ["{program}/main"]
    hello: |
      #include <cstdio>
      int main() { try { throw "hello"; } catch (const char* text) { std::puts(text); } }

  python3:
    name: Python 3
    aliases: [python, cpython]
    extensions: [.py, .py3]
    not_first_line: python2
    tools: [python3]
    locate: &locate_python ["{tool}", -c, "import sys; print(sys.base_prefix)"]
    install: apt install python3
    environment: &python_environment [ONLINE_JUDGE=1, PYTHONHASHSEED=0, PYPY_GC_NURSERY=4M]
    utf8_only: true
    interpreted: true
    compile: &check_python ["{tool}", -I, -S, -m, py_compile, "{main}"]
    run: &run_python ["{tool}", -s, "{program}/{main}"]
    needs_proc: true
    hello: print("hello")

  pypy3:
    name: Python 3 (PyPy)
    aliases: [pypy]
    variant_of: python3
    extensions: [.py, .py3]
    tools: [pypy3]
    locate: *locate_python
    install: apt install pypy3
    environment: *python_environment
    utf8_only: true
    interpreted: true
    compile: *check_python
    run: *run_python
    needs_proc: true
    hello: print("hello")

  java:
    name: Java
    extensions: [.java]
    tools: [javac]
    install: apt install default-jdk-headless
    mounts: [/etc/java-*]
    utf8_only: true
    java_classes: true
    compile: ["{tool}", -J-XX:+UseSerialGC, -J-XX:TieredStopAtLevel=1, -J-XX:-UsePerfData,
              -encoding, UTF-8, -proc:none, -d, "{out}", "{sources}"]
    run: ["{home}/bin/java", -XX:+UseSerialGC, -XX:NewRatio=7, -XX:ActiveProcessorCount=2,
          -XX:-UsePerfData, "-Xmx{heap_mib}m", "-Xss{stack_kib}k", -Dfile.encoding=UTF-8,
          -DONLINE_JUDGE=true, -cp, "{program}", "{main}"]
    out_of_memory: java.lang.OutOfMemoryError
    needs_proc: true
    hello: |
      public class Hello {
        public static void main(String[] args) { System.out.println("hello"); }
      }

  rust:
    name: Rust
    extensions: [.rs]
    tools: [rustc]
    locate: ["{tool}", --print, sysroot]
    install: apt install rustc
    utf8_only: true
    compile: ["{tool}", --edition=2021, -O, --cfg, online_judge, --crate-name, main,
              -Clinker=gcc, -Cstrip=symbols, -o, "{out}/main", "{main}"]
    run: ["{program}/main"]
    hello: fn main() { println!("hello"); }

  javascript:
    name: JavaScript
    aliases: [js, node]
    extensions: [.js, .mjs, .cjs]
    tools: [node, nodejs]
    locate: ["{tool}", -p, "path.resolve(process.execPath, '../..')"]
    install: apt install nodejs
    environment: [ONLINE_JUDGE=1, OPENSSL_CONF=/dev/null]
    interpreted: true
    compile: ["{tool}", --check, "{main}"]
    run: ["{tool}", "--stack-size={stack_kib}", "--max-old-space-size={memory_mib}",
          "{program}/{main}"]
    out_of_memory: JavaScript heap out of memory
    needs_proc: true
    hello: console.log("hello");

  go:
    name: Go
    aliases: [golang]
    extensions: [.go]
    tools: [go]
    version: ["{tool}", version]
    locate: ["{tool}", env, GOROOT]
    install: apt install golang-go
    environment: ["GOROOT={home}", "GOCACHE={work}/.go-cache", GO111MODULE=off, CGO_ENABLED=0,
                  GOTOOLCHAIN=local, GOMAXPROCS=2, "GOMEMLIMIT={heap_mib}MiB"]
    utf8_only: true
    compile: ["{tool}", build, -tags, ONLINE_JUDGE, -ldflags=-s, -trimpath, -o, "{out}/main",
              "{sources}"]
    run: ["{program}/main"]
    out_of_memory: out of memory
    hello: |
      package main
      import "fmt"
      func main() { fmt.Println("hello") }

  pascal:
    name: Pascal
    extensions: [.pas, .pp, .dpr]
    companions: [.inc]
    tools: [fpc]
    version: ["{tool}", -iV]
    install: apt install fp-compiler
    mounts: [/etc/fpc*.cfg]
    compile: ["{tool}", -O2, -Sg, -XS, -Xs, -dONLINE_JUDGE, -l-, -v0ew, -FU., "-o{out}/main",
              "{main}"]
    run: ["{program}/main"]
    hello: begin writeln('hello') end.

  c90: {based_on: c, name: C90, aliases: [c89], standard: gnu90}
  c99: {based_on: c, name: C99, standard: gnu99}
  c11: {based_on: c, name: C11, standard: gnu11}
  cpp11: {based_on: cpp, name: C++11, aliases: [c++11], standard: gnu++11}
  cpp14: {based_on: cpp, name: C++14, aliases: [c++14], standard: gnu++14}
  cpp17: {based_on: cpp, name: C++17, aliases: [c++17], standard: gnu++17}
  cpp20: {based_on: cpp, name: C++20, aliases: [c++20], standard: gnu++20}
  cpp23: {based_on: cpp, name: C++23, aliases: [c++23], standard: gnu++23}
