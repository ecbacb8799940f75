#pragma once

#include "core/methods/method.h"

namespace stillmap {

/// The channels of two gatherers together. Their names must differ.
std::unique_ptr<Gatherer> gather_both(std::unique_ptr<Gatherer> first, std::unique_ptr<Gatherer> second);

std::unique_ptr<Rule> remove_if_both(std::unique_ptr<Rule> first, std::unique_ptr<Rule> second);
std::unique_ptr<Rule> remove_if_either(std::unique_ptr<Rule> first, std::unique_ptr<Rule> second);

}  // namespace stillmap
