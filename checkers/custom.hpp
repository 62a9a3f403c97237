#pragma once

// For writing a checker or an interactor in the ICPC package format's protocol. It needs no other
// file. See docs/checkers.md.

#include <charconv>
#include <csignal>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <string_view>
#include <utility>

namespace gavel::check {

/// Ends the checker with a verdict, and leaves messages in the feedback folder.
class Feedback {
 public:
  static constexpr int kAccepted = 42;
  static constexpr int kRejected = 43;
  static constexpr int kJudgeError = 1;

  explicit Feedback(std::string folder) : folder_(std::move(folder)) {}

  /// Adds a line to a feedback file, such as "teammessage.txt" or "score.txt".
  void write(const std::string& name, const std::string& line) const {
    std::FILE* file = std::fopen((folder_ + "/" + name).c_str(), "a");
    if (file == nullptr) fail("cannot open " + name + " in " + folder_);
    std::fwrite(line.data(), 1, line.size(), file);
    std::fputc('\n', file);
    if (std::fclose(file) != 0) fail("cannot write " + name + " in " + folder_);
  }

  [[noreturn]] void finish(int exit_code, const std::string& message) const {
    if (!message.empty()) write("judgemessage.txt", message);
    std::exit(exit_code);
  }

  [[noreturn]] static void fail(const std::string& message) {
    std::fprintf(stderr, "%s\n", message.c_str());
    std::exit(kJudgeError);
  }

 private:
  std::string folder_;
};

/// Reads tokens that whitespace separates. A missing or malformed token ends the checker: with a
/// wrong answer if the stream is the submission's, with a judge error if it is the jury's. So one
/// function can read and check both the answer and the output. `what` names the value in the
/// message: "the number of steps".
class Stream {
 public:
  Stream(std::FILE* file, std::string name, const Feedback& feedback, int blame)
      : file_(file), name_(std::move(name)), feedback_(feedback), blame_(blame) {}

  std::string word(const std::string& what, std::size_t longest = 1 << 24) {
    if (at_end()) reject("expected " + what + ", got the end of the " + name_);
    std::string token;
    int byte = getc_unlocked(file_);
    for (; byte != EOF && !separates(byte); byte = getc_unlocked(file_)) {
      if (token.size() == longest)
        refuse(what + " of at most " + std::to_string(longest) + " bytes", token);
      token += static_cast<char>(byte);
    }
    std::ungetc(byte, file_);
    return token;
  }

  std::int64_t integer(const std::string& what, std::int64_t least = INT64_MIN,
                       std::int64_t most = INT64_MAX) {
    const auto value = number<std::int64_t>(what);
    if (value < least || value > most) {
      refuse(what + " from " + std::to_string(least) + " to " + std::to_string(most),
             std::to_string(value));
    }
    return value;
  }

  /// A finite decimal number.
  double real(const std::string& what) { return number<double>(what); }

  /// Whether only whitespace is left. In an interactor it waits for the submission.
  bool at_end() {
    int byte = getc_unlocked(file_);
    for (; separates(byte); byte = getc_unlocked(file_)) line_ += byte == '\n' ? 1 : 0;
    std::ungetc(byte, file_);
    return byte == EOF;
  }

  void expect_end() {
    const std::string what = "the end of the " + name_;
    if (!at_end()) refuse(what, word(what));
  }

  /// Ends the checker with a wrong answer if the stream is the submission's, and otherwise with a
  /// judge error. The message names the line of the last token read.
  [[noreturn]] void reject(const std::string& reason) const {
    const std::string where = "line " + std::to_string(line_);
    if (blame_ == Feedback::kRejected) feedback_.finish(blame_, where + ": " + reason);
    feedback_.finish(blame_, where + " of the " + name_ + ": " + reason);
  }

 private:
  static bool separates(int byte) { return byte == ' ' || (byte >= '\t' && byte <= '\r'); }

  [[noreturn]] void refuse(const std::string& what, const std::string& token) const {
    reject("expected " + what + ", got " + token.substr(0, 40) + (token.size() > 40 ? "..." : ""));
  }

  template <typename Number>
  Number number(const std::string& what) {
    const std::string token = word(what);
    // from_chars takes "inf" and "nan", but no plus sign.
    const char first = token[token[0] == '+' || token[0] == '-' ? 1 : 0];
    const char* end = token.data() + token.size();
    Number value = 0;
    const auto read = std::from_chars(token.data() + (token[0] == '+' ? 1 : 0), end, value);
    const bool is_decimal = first == '.' || (first >= '0' && first <= '9');
    if (!is_decimal || read.ec != std::errc() || read.ptr != end) refuse(what, token);
    return value;
  }

  std::FILE* file_;
  std::string name_;
  const Feedback& feedback_;
  int blame_;
  std::size_t line_ = 1;
};

/// One run of `checker INPUT ANSWER FEEDBACK_FOLDER [ARG...] < OUTPUT`.
class Checker {
 public:
  Checker(int argc, char** argv)
      : feedback(argument(argc, argv, 3)),
        input(open(argv[1]), "input", feedback, Feedback::kJudgeError),
        answer(open(argv[2]), "answer", feedback, Feedback::kJudgeError),
        output(stdin, "output", feedback, Feedback::kRejected) {
    // The interactor must survive writing to a submission that has exited.
    std::signal(SIGPIPE, SIG_IGN);
  }
  Checker(const Checker&) = delete;
  Checker& operator=(const Checker&) = delete;

  /// Accepts the output, or rejects it if it has unread tokens.
  [[noreturn]] void accept(const std::string& message = {}) {
    output.expect_end();
    feedback.finish(Feedback::kAccepted, message);
  }

  /// Accepts with a share, from 0 to 1, of the test's points.
  [[noreturn]] void accept_in_part(double share, const std::string& message = {}) {
    output.expect_end();
    char text[32];
    feedback.write("score_multiplier.txt", {text, std::to_chars(text, text + 32, share).ptr});
    feedback.finish(Feedback::kAccepted, message);
  }

  /// A wrong answer. Only the jury sees the message.
  [[noreturn]] void reject(const std::string& message) const {
    feedback.finish(Feedback::kRejected, message);
  }

  /// A judge error, as when the output is better than the answer.
  [[noreturn]] void fail(const std::string& message) const {
    feedback.finish(Feedback::kJudgeError, message);
  }

  /// A message that the contestant sees.
  void tell_team(const std::string& message) const { feedback.write("teammessage.txt", message); }

  /// For an interactor: sends the submission one line, at once.
  static void send(std::string_view line) {
    std::fwrite(line.data(), 1, line.size(), stdout);
    std::fputc('\n', stdout);
    std::fflush(stdout);
  }

  Feedback feedback;
  Stream input;
  Stream answer;
  Stream output;

 private:
  static const char* argument(int argc, char** argv, int index) {
    if (argc <= index) Feedback::fail("usage: CHECKER INPUT ANSWER FEEDBACK_FOLDER/ < OUTPUT");
    return argv[index];
  }

  static std::FILE* open(const std::string& path) {
    std::FILE* file = std::fopen(path.c_str(), "rb");
    if (file == nullptr) Feedback::fail("cannot open " + path);
    // Drop a UTF-8 byte-order mark.
    char start[3];
    const bool marked = std::string_view(start, std::fread(start, 1, 3, file)) == "\xef\xbb\xbf";
    if (!marked && std::fseek(file, 0, SEEK_SET) != 0) Feedback::fail("cannot seek in " + path);
    return file;
  }
};

}  // namespace gavel::check
