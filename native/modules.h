#pragma once

#include <dlfcn.h>

#include <format>

#include "core/base/error.h"

namespace stillmap::cli {

/// The program's run path leads to its modules. `feature` and `library` are for the message if this one is missing.
template <class Function>
Function* load_from_module(const char* name, const char* symbol, const char* feature, const char* library) {
  void* module = dlopen(std::format("libstillmap_{}" STILLMAP_MODULE_SUFFIX, name).c_str(), RTLD_LAZY | RTLD_LOCAL);
  void* function = module == nullptr ? nullptr : dlsym(module, symbol);
  if (function == nullptr) {
    throw InputError(
        std::format("{} needs a module that is built only where {} is installed ({}).", feature, library, dlerror()));
  }
  return reinterpret_cast<Function*>(function);
}

}  // namespace stillmap::cli
