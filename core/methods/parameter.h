#pragma once

#include <array>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/base/json.h"
#include "core/methods/request.h"
#include "core/spatial/pixel_grid.h"

namespace stillmap {

struct Unset {};
struct Automatic {};
using Value = std::variant<Unset, Automatic, double, bool, Vector3, std::vector<Resolution>>;

enum class ValueType : std::uint8_t { kNumber, kInteger, kBoolean, kVector, kResolutions };
enum class Affects : std::uint8_t { kEvidence, kDecision };

using Modes = std::vector<Mode>;

/// The one declaration of a setting. Options, controls, link keys, checks and the docs' tables come from it.
struct Parameter {
  std::string name;
  std::string title;
  std::string help;
  ValueType type = ValueType::kNumber;
  std::string unit;
  std::array<double, 2> range{0, 1};  // accepted
  std::array<double, 2> usual{0, 1};  // worth a slider
  std::string default_text;           // "auto" is accepted only where it is the default
  bool accepts_unset = false;
  Affects affects = Affects::kEvidence;
  bool main = false;
  Modes modes;  // empty for all of the method's

  [[nodiscard]] bool accepts_auto() const { return default_text == "auto"; }

  /// Reads `2.5`, `true`, `auto`, `none`, a vector `0.1,0.1,0.2` or resolutions `1,2x0.5`. Throws UsageError.
  [[nodiscard]] Value parse(std::string_view text) const;
};

/// Whether a list of modes, where empty means all, holds `mode`.
bool includes(const Modes& modes, Mode mode);
std::string_view mode_name(Mode mode);
Json value_to_json(const Value& value, ValueType type);

}  // namespace stillmap
