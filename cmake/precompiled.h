// Compiled once for each target. The function makes the compiler instantiate here, and not again in every unit, the
// templates that most units use.
#pragma once

#include <ankerl/unordered_dense.h>

#include <Eigen/Geometry>
#include <algorithm>
#include <atomic>
#include <coroutine>
#include <deque>
#include <format>
#include <functional>
#include <list>
#include <map>
#include <memory>
#include <numeric>
#include <optional>
#include <ranges>
#include <set>
#include <span>
#include <string>
#include <thread>
#include <vector>

#include "core/base/json.h"
#include "core/cloud/scan.h"

#if _GLIBCXX_RELEASE == 16
// libstdc++ ships this compiled, but declares so only for C++20. It saves each unit two seconds, and lacks only "{:?}".
extern template std::__format::_Sink_iter<char> std::__format::__do_vformat_to<char, 1>(std::__format::_Sink_iter<char>,
                                                                                        std::string_view,
                                                                                        std::format_context&);
#endif

namespace stillmap {

inline Json instantiate_common_templates(Json json, std::vector<ScanInfo> scans, std::vector<std::string> names) {
  scans.push_back(scans.front());
  const Pose pose = scans[0].pose.inverse() * scans[1].pose * Eigen::Translation3d(scans[0].origin());
  const Vector3 point = pose * pose.translation() + Eigen::Quaterniond(pose.linear()).normalized() * scans[1].origin();
  const Eigen::Matrix3d turn = pose.linear().transpose() * pose.linear();
  scans[0].bounds.extend(point - 2 * (turn * point).cross(point).normalized() / 2);
  names.push_back(
      std::format("{} {} {} {:.1f}", names[0], json.dump(), scans.size(), (point - scans[0].origin()).norm()));
  json.update({{"names", names}, {"flag", json.at("flag").get<bool>()}, {"count", json["count"].get<std::size_t>()}});
  json.push_back({json.value("text", ""), json.front().get<double>(), json.contains("text"), Json::array()});
  for (const auto& [key, value] : json.items()) names.push_back(key + value.get<std::string>());
  return Json::parse(names.back()) == json;
}

}  // namespace stillmap
