#pragma once

#include <chrono>
#include <functional>
#include <string>
#include <vector>

#include "core/base/buffer.h"

// All that the node knows of DDS. Cyclone DDS is in a module of its own, so that the program starts without it.
namespace stillmap::live {

using Clock = std::chrono::steady_clock;

enum class Input : std::uint8_t { kCloud, kBoxes, kOdometry, kTf, kTfStatic };
enum class Output : std::uint8_t { kStatic, kMoving, kBaseline, kOdometry };

/// In ROS's spelling: /points_raw, sensor_msgs/msg/PointCloud2.
struct Subscription {
  Input input;
  std::string topic;
  std::string type;
};

struct Publication {
  Output output;
  std::string topic;
  std::string type;
  std::string type_hash;  // which ROS expects of a publisher since Iron
};

struct Message {
  Input input;
  Bytes cdr;
  Clock::time_point received;
};

struct BusOptions {
  std::uint32_t domain = 0;
  std::string configuration;  // as CYCLONEDDS_URI takes it
  std::vector<Subscription> subscriptions;
  std::vector<Publication> publications;

  // Called on the bus's own thread.
  std::function<void(Message)> receive;
  std::function<void(const std::string&)> warn, note;
};

class Bus {
 public:
  virtual ~Bus() = default;

  /// Does not wait for slow subscribers. Throws if the message cannot be sent.
  virtual void publish(Output output, Bytes cdr) = 0;
};

}  // namespace stillmap::live

/// The caller owns the result. Throws if the domain cannot be joined.
extern "C" stillmap::live::Bus* stillmap_open_bus(const stillmap::live::BusOptions& options);
