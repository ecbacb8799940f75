#include "core/formats/layouts/kinds/nuscenes_table.h"

#include "core/formats/json_values.h"
#include "core/formats/layouts/scan_folder.h"
#include "core/formats/messages.h"
#include "core/formats/poses/rigid.h"

namespace stillmap {

Task<> for_each_row(Layout& layout, std::string path, std::function<void(const Json&)> use) {
  co_await read_each(layout, {std::move(path)}, [&](std::size_t, const Bytes& file) {
    std::size_t rows = 0;
    const auto take_row = [&](int depth, Json::parse_event_t event, Json& row) {
      if (depth != 1 || event != Json::parse_event_t::object_end) return true;
      blaming(std::format("row {}", rows + 1), [&] { use(row); });
      ++rows;
      return false;
    };
    try {
      if (!Json::parse(plain_text(file), take_row).is_array()) throw InputError("the table is not a list of rows.");
    } catch (const Json::exception& error) {
      const std::string_view cause = error.what();
      throw InputError(
          std::format("row {} is not valid ({}).", rows + 1, valid_utf8(cause.substr(cause.find("] ") + 2, 200))));
    }
  });
}

Pose pose_in_row(const Json& row) {
  const auto position = vector_in(member(&row, "translation"));
  const std::vector<double> q = numbers_in(member(&row, "rotation"), 4);
  if (!position || q.empty()) throw InputError("it needs a translation of three numbers and a rotation of four.");
  return pose_of(*position, rotation_of({q[0], q[1], q[2], q[3]}));
}

}  // namespace stillmap
