#pragma once

#include "core/session/runner.h"

namespace stillmap {

/// A sink that lays all scans' labels end to end in `all`.
inline LabelSink collect_labels(Buffer<Label>& all) {
  return [&all](std::size_t, std::span<const Label> labels) {
    all.append_range(labels);
    return []() -> Task<> { co_return; }();
  };
}

}  // namespace stillmap
