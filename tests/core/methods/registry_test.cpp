#include "core/methods/registry.h"

#include <gtest/gtest.h>

#include "core/base/error.h"

namespace stillmap {
namespace {

Json parameters_of(const Request& request, Mode mode = Mode::kSequence) {
  return make_settings(find_method(request.method), mode, request).to_json();
}

std::string refusal_of(const Request& request, Mode mode = Mode::kSequence) {
  try {
    parameters_of(request, mode);
  } catch (const UsageError& error) {
    return error.what();
  }
  return "";
}

TEST(Registry, PresetsStackAndValuesOverrideThem) {
  const Json values = parameters_of(
      {.method = "fusion", .presets = {"reference", "short-window"}, .values = {{"void_min_scans", "6"}}});
  EXPECT_EQ(values["sr_votes_fraction"], 0.7);
  EXPECT_EQ(values["free_votes_floor"], 3);
  EXPECT_EQ(values["void_min_scans"], 6);
}

TEST(Registry, APresetCanDifferByMode) {
  EXPECT_EQ(parameters_of({.method = "range", .presets = {"reference"}})["h_res"], 1);
  EXPECT_EQ(parameters_of({.method = "range", .presets = {"reference"}}, Mode::kOnline)["h_res"], 0.4);
}

TEST(Registry, TheReferencePresetLeavesNothingAutomatic) {
  for (const Method& method : all_methods()) {
    if (method.presets.front().name != "reference") continue;
    for (const Mode mode : method.modes)
      EXPECT_FALSE(make_settings(method, mode, {.presets = {"reference"}}).any_automatic()) << method.name;
  }
}

TEST(Registry, ValuesMayBeAutomaticUnsetOrLists) {
  const Json values =
      parameters_of({.method = "range",
                     .presets = {"reference"},
                     .values = {{"h_res", "auto"}, {"max_surface_hits", "none"}, {"resolutions", "1, 2x0.5"}}});
  EXPECT_EQ(values["h_res"], "auto");
  EXPECT_TRUE(values["max_surface_hits"].is_null());
  EXPECT_EQ(values["resolutions"].dump(), "[[1.0,1.0],[2.0,0.5]]");
}

TEST(Registry, RefusalsSayWhatIsAccepted) {
  for (const std::string text : {"-1", "0,5", "nan", "1m", "", "auto"}) {
    EXPECT_EQ(refusal_of({.method = "range", .values = {{"near_limit", text}}}),
              "near_limit must be a number from 0 to 100, not \"" + text + "\".");
  }
  EXPECT_EQ(refusal_of({.method = "range", .values = {{"min_see_through", "2.5"}}}),
            "min_see_through must be a whole number from 0 to 65535, or auto, not \"2.5\".");
  EXPECT_EQ(refusal_of({.method = "range", .values = {{"window_size", "3"}}}),
            "window_size does not apply in sequence mode.");
  EXPECT_EQ(refusal_of({.method = "range", .presets = {"fast"}}),
            "range has no preset \"fast\"; choose from reference.");
  EXPECT_EQ(refusal_of({.method = "fusion"}, Mode::kOnline), "fusion has no online mode.");
  EXPECT_TRUE(refusal_of({.method = "magic"}).starts_with("There is no method \"magic\"; choose from "));
}

}  // namespace
}  // namespace stillmap
