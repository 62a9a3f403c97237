// Link this with an ICPC or a testlib checker to make a checker for CMS. Before main() starts, it
// runs the same executable with the arguments that the checker expects, and reports the result.

// The export defines these two above.
#ifndef SPEAKS_ICPC
#define SPEAKS_ICPC 1
#define ARGUMENTS
#endif

#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <string>
#include <vector>

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace {

constexpr const char* kInnerRun = "GAVEL_INNER_CHECKER";

/// Returns the checker's exit code, or -1.
int run_checker(std::vector<const char*> arguments, const char* output, const std::string& log) {
  arguments.push_back(nullptr);
  const pid_t child = fork();
  if (child == 0) {
    const int said = open(log.c_str(), O_WRONLY | O_CREAT, 0600);
    if (dup2(open(output, O_RDONLY), 0) < 0 || dup2(said, 1) < 0 || dup2(said, 2) < 0) _exit(127);
    setenv(kInnerRun, "1", 1);
    execv(arguments[0], const_cast<char**>(arguments.data()));
    _exit(127);
  }
  int status = 0;
  if (child < 0 || waitpid(child, &status, 0) < 0 || !WIFEXITED(status)) return -1;
  return WEXITSTATUS(status);
}

std::string first_line(const std::string& path) {
  std::string line;
  std::ifstream file(path);
  std::getline(file, line);
  return line;
}

/// The arguments are the input, the answer and the output.
__attribute__((constructor)) void answer_as_cms_checker(int count, char** given) {
  if (std::getenv(kInnerRun) != nullptr) return;
  char name[] = "feedback-XXXXXX";
  if (count < 4 || mkdtemp(name) == nullptr) _exit(1);
  const std::string feedback = std::string(name) + "/";
  const std::string log = feedback + "log";
  const int code =
      SPEAKS_ICPC
          ? run_checker({given[0], given[1], given[2], feedback.c_str(), ARGUMENTS}, given[3], log)
          : run_checker({given[0], given[1], given[3], given[2]}, "/dev/null", log);
  const bool accepts = code == (SPEAKS_ICPC ? 42 : 0);
  const bool rejects = SPEAKS_ICPC ? code == 43 : code == 1 || code == 2 || code == 4 || code == 8;
  if (!accepts && !rejects) {
    std::fprintf(stderr, "The checker failed: %s\n", first_line(log).c_str());
    _exit(1);
  }
  std::string share = accepts ? first_line(feedback + "score_multiplier.txt") : "0";
  if (share.empty()) share = "1";
  // CMS shows the message to contestants, so it must not quote the answer.
  const char* verdict = rejects ? "wrong" : std::atof(share.c_str()) < 1 ? "partial" : "success";
  std::fprintf(stderr, "translate:%s\n", verdict);
  std::printf("%s\n", share.c_str());
  std::fflush(stdout);
  _exit(0);
}

}  // namespace
