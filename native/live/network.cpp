#include "native/live/network.h"

#include "core/formats/messages.h"
#include "core/formats/text.h"

namespace stillmap::live {
namespace {

constexpr std::uint64_t kLastDomain = 232;  // beyond it, DDS runs out of port numbers

// A cloud is megabytes that arrive at once. The watermarks lie above what a publisher's history can hold, so that a
// stalled subscriber never blocks it.
constexpr auto kForLargeMessages = R"(<Internal>
  <SocketReceiveBufferSize max="32MB"/>
  <MaxSampleSize>64MB</MaxSampleSize>
  <Watermarks><WhcAdaptive>false</WhcAdaptive><WhcHighInit>1GB</WhcHighInit><WhcHigh>1GB</WhcHigh></Watermarks>
</Internal>)";

constexpr auto kOnLoopback = R"(<General>
  <Interfaces><NetworkInterface address="127.0.0.1"/></Interfaces>
  <AllowMulticast>false</AllowMulticast>
  <MaxMessageSize>65500B</MaxMessageSize>
</General>
<Discovery>
  <ParticipantIndex>auto</ParticipantIndex>
  <MaxAutoParticipantIndex>32</MaxAutoParticipantIndex>
  <Peers><Peer address="127.0.0.1"/></Peers>
</Discovery>)";

}  // namespace

Network network_from(const std::function<std::string(const char*)>& variable) {
  const std::string id = variable("ROS_DOMAIN_ID");
  const auto domain = id.empty() ? 0 : parse_count(id);
  if (!domain || *domain > kLastDomain)
    throw UsageError(std::format("ROS_DOMAIN_ID must be from 0 to {}, not {}.", kLastDomain, excerpt(id)));

  const std::string range = variable("ROS_AUTOMATIC_DISCOVERY_RANGE");
  const bool reaches_out = range.empty() || range == "SUBNET" || range == "SYSTEM_DEFAULT";
  if (!reaches_out && range != "LOCALHOST") {
    throw UsageError(std::format("ROS_AUTOMATIC_DISCOVERY_RANGE must be LOCALHOST, SUBNET or SYSTEM_DEFAULT, not {}.",
                                 excerpt(range)));
  }
  const bool is_local = !reaches_out || variable("ROS_LOCALHOST_ONLY") == "1";
  const std::string own = variable("CYCLONEDDS_URI");
  return {.domain = static_cast<std::uint32_t>(*domain),
          .is_local = is_local,
          .configuration = std::format("<CycloneDDS><Domain>{}{}</Domain></CycloneDDS>{}{}", kForLargeMessages,
                                       is_local ? kOnLoopback : "", own.empty() ? "" : ",", own)};
}

}  // namespace stillmap::live
