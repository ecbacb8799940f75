#include "core/formats/ros/message_reader.h"

#include "core/formats/messages.h"
#include "core/formats/poses/rigid.h"

namespace stillmap::ros {

MessageReader::MessageReader(std::span<const std::uint8_t> message, Serialisation serialisation)
    : bytes_(message, "the message is cut short, or claims more than it holds."),
      is_cdr_(serialisation == Serialisation::kCdr) {
  if (is_cdr_) {
    const auto encapsulation = bytes_.take(4);
    if (encapsulation[0] != 0 || encapsulation[1] > 1) throw InputError("the message is not in plain CDR.");
    is_big_endian_ = encapsulation[1] == 0;
  }
  size_ = bytes_.left();
}

std::string MessageReader::text() {
  const std::string_view stored = as_text(bytes());
  return valid_utf8(stored.substr(0, stored.find('\0')));
}

std::string MessageReader::frame() {
  std::string name = text();
  if (name.starts_with('/')) name.erase(0, 1);
  return name;
}

Header MessageReader::header() {
  if (!is_cdr_) read<std::uint32_t>();  // the sequence number
  const Stamp seconds = is_cdr_ ? Stamp{read<std::int32_t>()} : Stamp{read<std::uint32_t>()};
  return {.stamp = seconds * kSecond + read<std::uint32_t>(), .frame = frame()};
}

std::optional<Pose> MessageReader::pose() {
  Vector3 position;
  Eigen::Quaterniond turn;
  for (double& value : position) value = read<double>();
  for (double& value : turn.coeffs()) value = read<double>();  // x, y, z, w in both
  if (!position.allFinite() || !std::isnormal(turn.norm())) return std::nullopt;
  return pose_of(position, rotation_of(turn));
}

}  // namespace stillmap::ros
