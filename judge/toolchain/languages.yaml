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
      int main(void) { puts("hello"); return 0; }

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
    locate: &locate_python ["{tool}", -c, "import sys; print(sys.base_prefix); print(sys.prefix)"]
    install: apt install python3
    environment: &python_environment [ONLINE_JUDGE=1, PYTHONHASHSEED=0, PYPY_GC_NURSERY=4M,
                                      PYTHONINTMAXSTRDIGITS=0, OPENBLAS_NUM_THREADS=1]
    utf8_only: true
    interpreted: true
    # Importing py_compile takes longer than the check, so it only puts an error into words.
    compile: &check_python
      - "{tool}"
      - -Xint_max_str_digits=0
      - -ISc
      - |
        import sys
        try: compile(open(sys.argv[1], "rb").read(), sys.argv[1], "exec")
        except Exception: import py_compile; sys.exit(py_compile.main())
      - "{main}"
    run: &run_python ["{tool}", -s, "{program}/{main}"]
    forks: true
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
    low_memory: [PYPY_GC_MAJOR_COLLECT=1.1, PYPY_GC_GROWTH=1.1, PYPY_GC_MIN=16M]
    forks: true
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
          -DONLINE_JUDGE=true, "-Djava.io.tmpdir={work}", "-Djava.class.path={program}", "{main}"]
    low_memory: &small_java_heap ["-Xmx{memory_mib}m", "-XX:MaxRAM={memory_mib}m", -Xmn8m,
                                  -XX:InitialRAMPercentage=25, -XX:MinHeapFreeRatio=10]
    out_of_memory: java.lang.OutOfMemoryError
    needs_proc: true
    hello: |
      public class Hello {
        public static void main(String[] args) { System.out.println("hello"); }
      }
    # A class archive: the JDK's usual classes and those that warm_up loads, already parsed.
    run_cache:
      - /bin/sh
      - -ec
      - |
        "$0/bin/javac" -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData "$1"
        "$0/bin/java" -XX:+UseSerialGC -XX:-UsePerfData -XX:DumpLoadedClassList=loaded WarmUp
        sed '/WarmUp/d; s/ id: .*//' "$0/lib/classlist" loaded >wanted
        "$0/bin/java" -Xshare:dump -Xmx128m -XX:-UsePerfData -XX:SharedClassListFile=wanted \
          -XX:SharedArchiveFile="$2/classes.jsa"
      - "{home}"
      - "{main}"
      - "{out}"
    # The JVM's remarks on an archive would go to the program's output.
    run_cache_options: ["-XX:SharedArchiveFile={run_cache}", "-Xlog:disable"]
    warm_up: |
      import java.io.*;
      import java.math.*;
      import java.util.*;
      import java.util.stream.*;
      public class WarmUp {
        public static void main(String[] args) throws IOException {
          new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in))).nextToken();
          Scanner in = new Scanner(new ByteArrayInputStream("1 2 3.5 word\n".getBytes()));
          String text = in.nextInt() + " " + in.nextLong() + in.nextDouble() + in.nextLine();
          List<Integer> list = Arrays.stream(new StringTokenizer(text).nextToken().split("\\s+"))
              .map(Integer::parseInt).collect(Collectors.toList());
          list.sort(Comparator.comparingInt(number -> -number));
          PrintWriter out = new PrintWriter(new BufferedWriter(new OutputStreamWriter(System.out)));
          out.printf("%d %.2f %s%n", 1, 2.5, new BigDecimal(BigInteger.TEN));
          out.println("" + new PriorityQueue<>(list) + new TreeSet<>(list) + new LinkedList<>(list));
          out.flush();
        }
      }

  kotlin:
    name: Kotlin
    aliases: [kt]
    extensions: [.kt]
    tools: [kotlinc]
    runs_on: java
    version: ["{tool}", -version]
    install: apt install kotlin (which is 1.3; conda-forge has the current one)
    # conda-forge's kotlinc needs CONDA_PREFIX, and keeps its libraries below libexec.
    environment: ["JAVA_HOME={runtime}", "CONDA_PREFIX={home}"]
    utf8_only: true
    compile: ["{tool}", -J-Xmx1g, -J-Xss16m, -J-XX:+UseSerialGC, -J-XX:TieredStopAtLevel=1,
              -J-XX:-UsePerfData, -J-XX:ActiveProcessorCount=2, "-Djava.io.tmpdir={work}",
              -Dkotlin.colors.enabled=false, -nowarn, -d, "{out}", "{sources}"]
    run: ["{runtime}/bin/java", -XX:+UseSerialGC, -XX:NewRatio=7, -XX:ActiveProcessorCount=2,
          -XX:-UsePerfData, "-Xmx{heap_mib}m", "-Xss{stack_kib}k", -Dfile.encoding=UTF-8,
          -DONLINE_JUDGE=true, "-Djava.io.tmpdir={work}",
          "-Djava.class.path={program}:{home}/lib/kotlin-stdlib.jar:\
           {home}/libexec/kotlin/lib/kotlin-stdlib.jar", "{main_class}"]
    low_memory: *small_java_heap
    out_of_memory: java.lang.OutOfMemoryError
    needs_proc: true
    hello: fun main() = println("hello")

  csharp:
    name: C#
    aliases: [cs, c#]
    extensions: [.cs]
    tools: [mcs]
    install: apt install mono-mcs
    mounts: [/etc/mono, /proc/self/maps]
    environment: [MONO_DISABLE_SHARED_AREA=1, TERM=dumb, "MONO_DEBUG=no-gdb-backtrace"]
    utf8_only: true
    compile: ["{tool}", -optimize+, -unsafe, -codepage:utf8, -warn:0, -define:ONLINE_JUDGE,
              -r:System.Numerics, "-out:{out}/main.exe", "{sources}"]
    run: ["{home}/bin/mono", "{program}/main.exe"]
    low_memory: ["MONO_GC_PARAMS=max-heap-size={heap_mib}m"]
    out_of_memory: System.OutOfMemoryException
    needs_proc: true
    hello: class Hello { static void Main() { System.Console.WriteLine("hello"); } }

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
    low_memory: [--optimize-for-size, --heap-growing-percent=10]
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
    # GO_TELEMETRY_CHILD=2 keeps Go 1.23 and later from trying to start their telemetry.
    environment: ["GOROOT={home}", "GOCACHE={work}/.go-cache", GO111MODULE=off, CGO_ENABLED=0,
                  GOTOOLCHAIN=local, GO_TELEMETRY_CHILD=2, GOMAXPROCS=2,
                  "GOMEMLIMIT={heap_mib}MiB"]
    utf8_only: true
    compile: ["{tool}", build, -tags, ONLINE_JUDGE, -ldflags=-s, -trimpath, -o, "{out}/main",
              "{sources}"]
    run: ["{program}/main"]
    low_memory: [GOGC=10]
    out_of_memory: out of memory
    build_cache: .go-cache
    warm_up: |
      package main
      import (
        _ "bufio"; _ "bytes"; _ "container/heap"; _ "container/list"; _ "fmt"; _ "io/ioutil"
        _ "log"; _ "math/big"; _ "math/rand"; _ "sort"; _ "strconv"; _ "strings"
      )
      func main() {}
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
    flags_by_extension: {.dpr: [-Mdelphi]}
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
  delphi: {based_on: pascal, name: Delphi, flags_by_extension: {.pas: [-Mdelphi], .dpr: [-Mdelphi]}}
