// Lets a checker or an interactor of Hydro or HUSTOJ serve as an ICPC output validator.
//
//   PROTOCOL SCORE_FILE FOLDER INPUT ANSWER FEEDBACK_FOLDER/ [POINTS [required]]
//
// FOLDER holds the program's launcher, run-jury. POINTS is what the test is worth, and is given if
// the program may award a part of that. `required` says that other subtasks depend on this test.

#include <cmath>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

#include <dirent.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

namespace {

/// What the program said. `points` counts only if it did not accept.
struct Ruling {
  bool accepted = false;
  double points = 0;
  std::string message;
};

std::string read_all(std::FILE* file) {
  std::string text;
  if (file == nullptr) return text;
  std::vector<char> buffer(1 << 16);
  while (const std::size_t size = std::fread(buffer.data(), 1, buffer.size(), file)) {
    text.append(buffer.data(), size);
  }
  std::fclose(file);
  return text;
}

std::string text_of(const std::string& path) { return read_all(std::fopen(path.c_str(), "rb")); }

[[noreturn]] void fail(const std::string& message) {
  std::fprintf(stderr, "%s\n", message.c_str());
  std::exit(1);
}

void save(const std::string& path, const std::string& text) {
  std::FILE* file = std::fopen(path.c_str(), "wb");
  if (file == nullptr || std::fwrite(text.data(), 1, text.size(), file) != text.size() ||
      std::fclose(file) != 0) {
    fail("cannot write " + path);
  }
}

std::string full_path(const char* path) {
  const char* full = ::realpath(path, nullptr);
  if (full == nullptr) fail(std::string("cannot find ") + path);
  return full;
}

/// Gives the program a working folder that holds its own files and the test's.
void enter_scratch(const std::string& scratch, const std::string& folder, const std::string& input,
                   const std::string& answer) {
  if (::mkdir(scratch.c_str(), 0700) != 0 || ::chdir(scratch.c_str()) != 0 ||
      ::mkdir("feedback", 0700) != 0 || ::symlink(input.c_str(), "input") != 0 ||
      ::symlink(answer.c_str(), "answer") != 0) {
    fail("cannot fill " + scratch);
  }
  DIR* files = ::opendir(folder.c_str());
  while (const dirent* file = files == nullptr ? nullptr : ::readdir(files)) {
    [[maybe_unused]] const int ignored =
        ::symlink((folder + '/' + file->d_name).c_str(), file->d_name);
  }
}

/// Returns the exit code, which is 128 or more if a signal ended the program.
int run_jury(const std::string& arguments) {
  const int status = std::system(("sh \"$JURY_FOLDER/run-jury\" " + arguments).c_str());
  const int code = WIFEXITED(status) ? WEXITSTATUS(status) : 128;
  if (status == -1 || code == 126 || code == 127) fail("cannot start: " + text_of("stderr"));
  return code;
}

bool starts_with(const std::string& text, const std::string& start) {
  return text.compare(0, start.size(), start) == 0;
}

/// Hydro reads a testlib verdict from the start of the message, and takes a number above 1 for a
/// percentage. "score(N)" at the start of the rest sets the points.
Ruling testlib_ruling(int code, double worth) {
  Ruling ruling{false, 0, text_of("stderr")};
  const std::string& said = ruling.message;
  if (starts_with(said, "FAIL") || said.empty()) {
    fail("the program ended with " + std::to_string(code) + ": " + said);
  }
  double share = starts_with(said, "ok ") ? 1 : 0;
  for (const char* layout : {"points %lf", "partially correct (%lf"}) {
    if (std::sscanf(said.c_str(), layout, &share) == 1 && share > 1) share /= 100;
  }
  ruling.accepted = share == 1;
  ruling.points = std::floor(worth * share);
  for (const char* layout : {"ok score(%lf", "wrong answer score(%lf"}) {
    if (worth > 0 && std::sscanf(said.c_str(), layout, &ruling.points) == 1)
      ruling.accepted = false;
  }
  return ruling;
}

Ruling rule(const std::string& protocol, const std::string& score_file, const std::string& points) {
  const double worth = std::atof(points.c_str());
  if (protocol == "interactor") {
    std::signal(SIGPIPE, SIG_IGN);
    return testlib_ruling(run_jury("input user_out answer 2>stderr"), worth);
  }
  save("user_out", read_all(stdin));
  const auto check = [](const std::string& arguments) {
    return run_jury(arguments + " <user_out >stdout 2>stderr");
  };
  if (protocol == "testlib") return testlib_ruling(check("input user_out answer"), worth);
  if (protocol == "hustoj" || protocol == "qduoj") {
    const int code = check(protocol == "hustoj" ? "input answer user_out" : "input user_out");
    return {code == 0, 0, text_of("stdout") + text_of("stderr")};
  }
  const int code = check(protocol == "lemon" ? "input user_out answer " + points + " score message"
                         : protocol == "syzoj" ? ""
                                               : "input answer feedback/");
  if (protocol == "kattis" && (code == 42 || code == 43)) {
    return {code == 42, std::atof(text_of("feedback/" + score_file).c_str()),
            text_of("feedback/judgemessage.txt")};
  }
  if (protocol == "kattis" || code != 0) {
    fail("the checker ended with " + std::to_string(code) + ": " + text_of("stderr"));
  }
  if (protocol == "lemon") {
    const double score = std::floor(std::atof(text_of("score").c_str()));
    return {score == worth, score, text_of("message")};
  }
  const double percent = std::atof(text_of("stdout").c_str());
  return {percent == 100, std::floor(percent * worth / 100), text_of("stderr")};
}

/// Each line without the CRs at its end, and with a line feed.
std::string without_line_end_returns(const std::string& text) {
  std::string lines;
  for (const char c : text.empty() || text.back() == '\n' ? text : text + '\n') {
    while (c == '\n' && !lines.empty() && lines.back() == '\r') lines.pop_back();
    lines += c;
  }
  return lines;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc < 7) fail("too few arguments");
  const std::string protocol = argv[1];
  if (protocol == "strict") {
    const std::string answer = without_line_end_returns(text_of(argv[5]));
    return without_line_end_returns(read_all(stdin)) == answer ? 42 : 43;
  }
  const std::string folder = full_path(argv[3]);
  const std::string feedback = full_path(argv[6]) + '/';
  ::setenv("JURY_FOLDER", folder.c_str(), 1);
  const std::string points = argc > 7 ? argv[7] : "0";
  if (points.find_first_not_of("0123456789.e-") != std::string::npos) fail("bad points");
  enter_scratch(feedback + "scratch", folder, full_path(argv[4]), full_path(argv[5]));
  const Ruling ruling = rule(protocol, argv[2], points);
  if (::chdir("..") != 0 || std::system("rm -rf scratch") != 0) fail("cannot clean up");

  save("judgemessage.txt", ruling.message.substr(0, 4096));
  if (ruling.accepted) return 42;
  if (argc < 8 || !(ruling.points > 0)) return 43;
  if (argc > 8 && ruling.points < std::atof(points.c_str())) {
    fail("part of a score on a test that other subtasks depend on is not supported");
  }
  save(argv[2], std::to_string(ruling.points));
  return 42;
}
