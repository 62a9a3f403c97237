// Gavel's stand-in for testlib.h, for packages whose own judge supplies that header. It has the part
// of the interface that checkers and interactors commonly use. If a program needs more, put the
// real testlib.h beside it.
#pragma once

#include <algorithm>
#include <cctype>
#include <climits>
#include <cmath>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <limits>
#include <map>
#include <set>
#include <sstream>
#include <string>
#include <vector>

enum TResult { _ok, _wa, _pe, _fail, _dirt, _points, _unexpected_eof = 8, _partially = 16 };
#define _pc(percent) (TResult(_partially + (percent)))

namespace gavel_testlib {

static bool is_interactor = false;
static bool has_quit = false;

inline const char* argument(const std::string& text) { return text.c_str(); }
template <class T>
const T& argument(const T& value) { return value; }

/// Matches testlib's patterns, which are greedy and never go back.
struct Matcher {
  const std::string& pattern;
  const std::string& text;
  static const std::size_t none = std::string::npos;

  std::size_t atom_end(std::size_t at) const {
    if (pattern[at] == '\\') return at + 2;
    if (pattern[at] != '[' && pattern[at] != '(') return at + 1;
    const char closing = pattern[at++] == '[' ? ']' : ')';
    while (at < pattern.size() && pattern[at] != closing) {
      at = closing == ')' || pattern[at] == '\\' ? atom_end(at) : at + 1;
    }
    return at + 1;
  }

  bool in_class(std::size_t at, std::size_t end, char letter) const {
    const bool is_negated = pattern[at] == '^';
    for (at += is_negated; at < end;) {
      at += pattern[at] == '\\';
      const char first = pattern[at++];
      char last = first;
      if (at + 1 < end && pattern[at] == '-') {
        at += pattern[at + 1] == '\\' ? 2 : 1;
        last = pattern[at++];
      }
      if (first <= letter && letter <= last) return !is_negated;
    }
    return is_negated;
  }

  std::size_t atom(std::size_t at, std::size_t end, std::size_t place) const {
    if (pattern[at] == '(') return alternatives(at + 1, end - 1, place);
    if (place == text.size()) return none;
    const bool fits = pattern[at] == '[' ? in_class(at + 1, end - 1, text[place])
                                         : pattern[end - 1] == text[place];
    return fits ? place + 1 : none;
  }

  /// Where the longest alternative ends in the text.
  std::size_t alternatives(std::size_t at, std::size_t stop, std::size_t start) const {
    std::size_t best = none, place = start;
    for (;;) {
      if (at >= stop || pattern[at] == '|') {
        if (place != none && (best == none || place > best)) best = place;
        if (at++ >= stop) return best;
        place = start;
        continue;
      }
      if (pattern[at] == ' ') {
        ++at;
        continue;
      }
      const std::size_t begin = at, end = at = std::min(atom_end(at), stop);
      long least = 1, most = 1, count = 0;
      const char sign = at < stop ? pattern[at] : ' ';
      if (sign == '*' || sign == '+' || sign == '?') {
        least = sign == '+';
        most = sign == '?' ? 1 : LONG_MAX;
        ++at;
      } else if (sign == '{') {
        if (std::sscanf(pattern.c_str() + at, "{%ld ,%ld", &least, &most) < 2) most = least;
        at = std::min(pattern.find('}', at), stop) + 1;
      }
      for (; place != none && count < most; ++count) {
        const std::size_t next = atom(begin, end, place);
        if (next == place) count = least;
        if (next == none || next == place) break;
        place = next;
      }
      if (count < least) place = none;
    }
  }
};

}  // namespace gavel_testlib

template <class... Args>
std::string format(const std::string& layout, const Args&... args) {
  std::vector<char> text(1 << 16);
  std::snprintf(text.data(), text.size(), layout.c_str(), gavel_testlib::argument(args)..., 0);
  return text.data();
}

template <class T>
std::string toString(const T& value) {
  std::ostringstream text;
  text << value;
  return text.str();
}
template <class T>
std::string vtos(const T& value) { return toString(value); }

inline std::string compress(const std::string& text) {
  return text.size() <= 64 ? text : text.substr(0, 30) + "..." + text.substr(text.size() - 31);
}
inline std::string englishEnding(int n) {
  if (n % 100 / 10 == 1) return "th";
  return n % 10 == 1 ? "st" : n % 10 == 2 ? "nd" : n % 10 == 3 ? "rd" : "th";
}
inline std::string upperCase(std::string text) {
  for (char& c : text) c = c >= 'a' && c <= 'z' ? c - 'a' + 'A' : c;
  return text;
}
inline std::string lowerCase(std::string text) {
  for (char& c : text) c = c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
  return text;
}
inline std::string trim(const std::string& text) {
  const std::size_t first = text.find_first_not_of(" \t\r\n");
  if (first == std::string::npos) return "";
  return text.substr(first, text.find_last_not_of(" \t\r\n") + 1 - first);
}

inline double doubleDelta(double expected, double result) {
  const double absolute = std::fabs(result - expected);
  return std::fabs(expected) > 1e-9 ? std::min(absolute, absolute / std::fabs(expected)) : absolute;
}
inline bool doubleCompare(double expected, double result, double error) {
  error += 1e-15;
  if (std::isnan(expected)) return std::isnan(result);
  if (std::fabs(expected) > 1e300) return std::fabs(result) > 1e300 && (result > 0) == (expected > 0);
  const double one = expected * (1 - error), other = expected * (1 + error);
  return std::fabs(result - expected) <= error ||
         (result >= std::min(one, other) && result <= std::max(one, other));
}

[[noreturn]] inline void quit(TResult result, const std::string& message);

struct InStream {
  std::FILE* file = nullptr;
  bool is_contestants = false;

  /// A fault in the jury's own files is never the contestant's.
  [[noreturn]] void quit(TResult result, const std::string& message) {
    ::quit(is_contestants ? result : _fail, message);
  }
  template <class... Args>
  [[noreturn]] void quitf(TResult result, const std::string& layout, const Args&... args) {
    quit(result, ::format(layout, args...));
  }
  template <class... Args>
  void quitif(bool condition, TResult result, const std::string& layout, const Args&... args) {
    if (condition) quitf(result, layout, args...);
  }
  template <class... Args>
  void ensuref(bool condition, const std::string& layout, const Args&... args) {
    quitif(!condition, _wa, layout, args...);
  }

  char curChar() { return peek(); }
  char readChar() { return file ? getc_unlocked(file) : EOF; }
  char nextChar() { return readChar(); }
  void skipChar() { readChar(); }
  char readChar(char wanted) {
    if (readChar() != wanted) quitf(_pe, "Expected the character '%c'", wanted);
    return wanted;
  }
  char readSpace() { return readChar(' '); }
  void skipBlanks() {
    while (is_blank(peek())) skipChar();
  }
  bool eof() { return peek() == EOF; }
  bool seekEof() { return skipBlanks(), eof(); }
  void readEof() { quitif(!eof(), _pe, "Expected EOF"); }
  /// Takes the end of the line, if it comes next.
  bool eoln() {
    if (peek() == '\r') return skipChar(), peek() != '\n' || readChar();
    return eof() || (peek() == '\n' && readChar());
  }
  bool seekEoln() {
    while (peek() == ' ' || peek() == '\t') skipChar();
    return eoln();
  }
  void readEoln() { quitif(!eoln(), _pe, "Expected EOLN"); }
  void nextLine() { readLine(); }

  std::string readToken() {
    if (seekEof()) quit(_pe, "Unexpected end of file - token expected");
    std::string token;
    while (!eof() && !is_blank(peek())) token += readChar();
    return token;
  }
  std::string readLine() {
    std::string line;
    while (!eof() && peek() != '\n') line += readChar();
    if (readChar() == '\n' && !line.empty() && line.back() == '\r') line.pop_back();
    return line;
  }
  std::string readToken(const std::string& pattern, const std::string& = "") {
    return matching(readToken(), pattern);
  }
  std::string readLine(const std::string& pattern, const std::string& = "") {
    return matching(readLine(), pattern);
  }
  template <class... Args>
  std::string readWord(const Args&... args) { return readToken(args...); }
  template <class... Args>
  std::string readString(const Args&... args) { return readLine(args...); }
  void readWordTo(std::string& word) { word = readToken(); }
  void readTokenTo(std::string& word) { word = readToken(); }
  void readLineTo(std::string& line) { line = readLine(); }
  void readStringTo(std::string& line) { line = readLine(); }

  long long readLong() {
    const std::string token = readToken();
    const long long value = std::strtoll(token.c_str(), nullptr, 10);
    if (std::to_string(value) != token) reject("an integer", token);
    return value;
  }
  unsigned long long readUnsignedLong() {
    const std::string token = readToken();
    const unsigned long long value = std::strtoull(token.c_str(), nullptr, 10);
    if (std::to_string(value) != token) reject("an unsigned integer", token);
    return value;
  }
  int readInt() { return within<long long>(readLong(), INT_MIN, INT_MAX, "int32"); }
  double readDouble() {
    const std::string token = readToken();
    char* end = nullptr;
    const double value = std::strtod(token.c_str(), &end);
    if (*end != '\0' || token.find_first_not_of("0123456789+-.eE") != std::string::npos) {
      reject("a real number", token);
    }
    return value;
  }
  int readInt(int least, int most, const std::string& name = "") {
    return within(readInt(), least, most, name);
  }
  long long readLong(long long least, long long most, const std::string& name = "") {
    return within(readLong(), least, most, name);
  }
  double readDouble(double least, double most, const std::string& name = "") {
    return within(readDouble(), least, most, name);
  }
  template <class... Args>
  int readInteger(const Args&... args) { return readInt(args...); }
  template <class... Args>
  double readReal(const Args&... args) { return readDouble(args...); }
  template <class... Args>
  std::vector<int> readInts(int count, const Args&... args) {
    std::vector<int> values;
    while (count-- > 0) values.push_back(readInt(args...));
    return values;
  }
  template <class... Args>
  std::vector<long long> readLongs(int count, const Args&... args) {
    std::vector<long long> values;
    while (count-- > 0) values.push_back(readLong(args...));
    return values;
  }

  void open(const char* path) {
    file = std::fopen(path, "rb");
    if (!file) ::quit(_fail, std::string("Cannot open ") + path);
    char mark[4] = {};
    if (std::fread(mark, 1, 3, file) < 3 || std::strcmp(mark, "\xEF\xBB\xBF") != 0) std::rewind(file);
  }

 private:
  static bool is_blank(int c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; }
  int peek() { return file ? std::ungetc(getc_unlocked(file), file) : EOF; }
  [[noreturn]] void reject(const char* kind, const std::string& token) {
    quitf(_pe, "Expected %s, but \"%s\" found", kind, compress(token));
  }
  template <class T>
  T within(T value, T least, T most, const std::string& name) {
    if (value >= least && value <= most) return value;
    quit(_wa, (name.empty() ? "" : name + " = ") + toString(value) + " is outside the range [" +
                  toString(least) + ", " + toString(most) + "]");
  }
  std::string matching(const std::string& text, const std::string& pattern) {
    const gavel_testlib::Matcher matcher{pattern, text};
    if (matcher.alternatives(0, pattern.size(), 0) == text.size()) return text;
    quitf(_wa, "\"%s\" does not fit the pattern \"%s\"", compress(text), pattern);
  }
};

static InStream inf, ouf, ans;
static std::fstream tout;

inline void quit(TResult result, const std::string& message) {
  if (result == _ok && !gavel_testlib::is_interactor && !ouf.seekEof()) {
    quit(_pe, "Extra information in the output file");
  }
  const int code = result >= _partially ? result - _partially : result == _points ? 7 : result;
  const std::string words = result >= _partially ? format("partially correct (%d)", code)
                            : result == _ok      ? "ok"
                            : result == _wa      ? "wrong answer"
                            : result == _fail    ? "FAIL"
                            : result == _points  ? "points"
                                                 : "wrong output format";
  std::fprintf(stderr, "%s %s\n", words.c_str(), message.c_str());
  gavel_testlib::has_quit = true;
  tout.close();
  std::exit(code);
}

template <class... Args>
[[noreturn]] void quitf(TResult result, const std::string& layout, const Args&... args) {
  quit(result, format(layout, args...));
}
template <class... Args>
void quitif(bool condition, TResult result, const std::string& layout, const Args&... args) {
  if (condition) quitf(result, layout, args...);
}
template <class... Args>
[[noreturn]] void quitp(double points, const std::string& layout = "", const Args&... args) {
  quit(_points, format("%.10f ", points) + format(layout, args...));
}
template <class... Args>
void ensuref(bool condition, const std::string& layout, const Args&... args) {
  quitif(!condition, _fail, layout, args...);
}
#define ensure(condition) ensuref(!!(condition), "Condition failed: %s", #condition)
template <class... Args>
void setName(const Args&...) {}

namespace gavel_testlib {

/// A program that returns without a verdict would exit with 0, which means accepted.
inline void fail_without_verdict() {
  if (has_quit) return;
  std::fputs("FAIL The program must end by calling quit or quitf\n", stderr);
  std::_Exit(_fail);
}

inline void start(int argc, char** argv) {
  if (argc < 4) quit(_fail, "The program needs three files as its arguments");
  std::atexit(fail_without_verdict);
  inf.open(argv[1]);
  ans.open(argv[3]);
  ouf.is_contestants = true;
}

}  // namespace gavel_testlib

inline void registerTestlibCmd(int argc, char** argv) {
  gavel_testlib::start(argc, argv);
  ouf.open(argv[2]);
}

inline void registerInteraction(int argc, char** argv) {
  gavel_testlib::start(argc, argv);
  gavel_testlib::is_interactor = true;
  tout.open(argv[2], std::ios::out);
  ouf.file = stdin;
}
