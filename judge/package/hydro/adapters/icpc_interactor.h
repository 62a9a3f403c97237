// Lets the ICPC interactor below speak as Hydro expects a testlib one to. Hydro calls it with INPUT
// OUTPUT ANSWER and reads the verdict from stderr. Before main() starts, the process forks: the
// child goes on with the ICPC arguments, and the parent reports the child's exit code.

#include <cstdio>

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

__attribute__((constructor(101))) static void gavel_speak_testlib(int argc, char** argv) {
  const pid_t child = argc < 4 ? -1 : fork();
  if (child == 0) {
    static char feedback[] = "./";
    argv[2] = argv[3];
    argv[3] = feedback;
    dup2(open("/dev/null", O_WRONLY), STDERR_FILENO);
    return;
  }
  int status = 0;
  const int code =
      child > 0 && waitpid(child, &status, 0) == child && WIFEXITED(status) ? WEXITSTATUS(status) : 0;
  std::fputs(code == 42   ? "ok accepted\n"
             : code == 43 ? "wrong answer rejected\n"
                          : "FAIL the interactor gave no verdict\n",
             stderr);
  _exit(code == 42 ? 0 : code == 43 ? 1 : 3);
}

