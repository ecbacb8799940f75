#include <csignal>
#include <cstdio>
#include <iostream>

#include "core/base/error.h"
#include "native/arguments/arguments.h"
#include "native/host/interrupt.h"
#include "native/host/terminal.h"

namespace {

constexpr int kBadInput = 1;
constexpr int kBadUsage = 2;

int fail(const char* message, int code) {
  stillmap::cli::say(std::string("stillmap: ") + message);
  return code;
}

}  // namespace

int main(int argc, char** argv) {
  stillmap::cli::catch_interrupts();
  try {
    stillmap::cli::parse_and_run(argc, argv);
    if (std::cout.flush()) return 0;
    stillmap::cli::stop_if_interrupted();
    return fail("Standard output cannot be written.", kBadInput);
  } catch (const stillmap::cli::Interrupted& interruption) {
    // Dying of the signal itself tells a calling shell to stop too.
    std::signal(interruption.signal, SIG_DFL);
    std::raise(interruption.signal);
    return kBadInput;
  } catch (const stillmap::UsageError& error) {
    return fail(error.what(), kBadUsage);
  } catch (const std::bad_alloc&) {
    return fail("There is not enough memory; try fewer frames or coarser settings.", kBadInput);
  } catch (const std::exception& error) {
    return fail(error.what(), kBadInput);
  }
}
