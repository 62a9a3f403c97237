#include "judge/worker/stop_signal.hpp"

#include <csignal>

#include <semaphore.h>

namespace gavel {
namespace {

/// Posting to a semaphore is one of the few things that a signal handler may do.
sem_t stop_signalled;

void handle_stop_signals(void (*handler)(int)) {
  struct sigaction action{};
  action.sa_handler = handler;
  action.sa_flags = SA_RESTART | SA_RESETHAND;
  ::sigaction(SIGTERM, &action, nullptr);
  ::sigaction(SIGINT, &action, nullptr);
}

}  // namespace

StopSignal::StopSignal() {
  ::sem_init(&stop_signalled, 0, 0);
  handle_stop_signals([](int /*signal*/) { ::sem_post(&stop_signalled); });
  watcher_ = std::jthread([source = source_]() mutable {
    while (::sem_wait(&stop_signalled) != 0) {
    }
    source.request_stop();
  });
}

StopSignal::~StopSignal() {
  handle_stop_signals(SIG_DFL);
  ::sem_post(&stop_signalled);
}

}  // namespace gavel
