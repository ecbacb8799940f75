#include "native/host/interrupt.h"

#include <atomic>
#include <csignal>
#include <initializer_list>

namespace stillmap::cli {
namespace {

std::atomic<int> pending_signal = 0;

}  // namespace

void catch_interrupts() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGPIPE}) {
    // One that is ignored already, as under nohup, stays so.
    if (std::signal(signal, [](int number) { pending_signal = number; }) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
  std::signal(SIGXFSZ, SIG_IGN);  // the write then fails like any other
}

void stop_if_interrupted() {
  if (pending_signal != 0) throw Interrupted{pending_signal};
}

}  // namespace stillmap::cli
