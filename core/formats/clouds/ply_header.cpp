#include <algorithm>

#include "core/formats/clouds/crs.h"
#include "core/formats/clouds/pcd.h"
#include "core/formats/clouds/ply.h"
#include "core/formats/clouds/text_cloud.h"
#include "core/formats/messages.h"

namespace stillmap {
namespace {

struct PlyType {
  std::string_view name;
  std::string_view sized_name;
  Scalar scalar;
};

/// The last two are not in the specification, but some programs write them.
constexpr std::array<PlyType, 10> kPlyTypes{{{"char", "int8", {'I', 1}},
                                             {"uchar", "uint8", {'U', 1}},
                                             {"short", "int16", {'I', 2}},
                                             {"ushort", "uint16", {'U', 2}},
                                             {"int", "int32", {'I', 4}},
                                             {"uint", "uint32", {'U', 4}},
                                             {"float", "float32", kFloat32},
                                             {"double", "float64", kFloat64},
                                             {"int64", "int64", {'I', 8}},
                                             {"uint64", "uint64", {'U', 8}}}};

using LineWords = std::span<const std::string_view>;

Scalar ply_scalar(std::string_view name) {
  const auto found = std::ranges::find_if(
      kPlyTypes, [&](const PlyType& type) { return same_name(type.name, name) || same_name(type.sized_name, name); });
  if (found == kPlyTypes.end()) throw InputError(std::format("PLY has no type {}.", excerpt(name)));
  return found->scalar;
}

/// Some programs put spaces in names.
std::string spanning(LineWords parts) { return {parts.front().begin(), parts.back().end()}; }

void add_property(LineWords parts, PlyHeader& header) {
  const bool is_list = parts.size() > 1 && same_name(parts[1], "list");
  const std::size_t name = is_list ? 4 : 2;
  if (header.elements.empty()) throw InputError("a property comes before any element.");
  if (parts.size() <= name) throw InputError("a property needs a type and a name.");
  PlyProperty property{.name = spanning(parts.subspan(name)), .type = ply_scalar(parts[name - 1])};
  if (is_list) property.length_type = ply_scalar(parts[2]);
  if (is_list && property.length_type->kind == 'F') throw InputError("a list's length must be an integer.");
  header.elements.back().properties.push_back(std::move(property));
}

void add_element(LineWords parts, PlyHeader& header) {
  const auto count = parts.size() == 3 ? parse_count(parts[2]) : std::nullopt;
  if (!count) throw InputError("an element needs a name and a count.");
  header.elements.push_back({.name = std::string(parts[1]), .count = *count});
}

void set_encoding(LineWords parts, PlyHeader& header) {
  const std::string encoding = parts.size() > 1 ? lower_case(parts[1]) : "";
  header.is_text = encoding == "ascii";
  header.is_big_endian = encoding == "binary_big_endian";
  if (!header.is_text && !header.is_big_endian && encoding != "binary_little_endian")
    throw InputError(
        std::format("the format {} is not ascii, binary_little_endian or binary_big_endian.", excerpt(encoding)));
}

void read_ply_comment(std::string_view line, LineWords parts, PlyHeader& header) {
  read_crs_comment("comment", line, header.crs);
  const auto is_number = [](std::string_view word) { return parse_number(word).has_value(); };
  if (parts.size() == 9 && parts[1] == "viewpoint" && std::ranges::all_of(parts.subspan(2), is_number))
    header.viewpoint = parse_viewpoint(parts.subspan(2));
}

}  // namespace

PlyHeader parse_ply_header(std::span<const std::uint8_t> file) {
  std::string_view rest = plain_text(file.first(std::min<std::size_t>(file.size(), 6)));
  rest = as_text(file).substr(std::min<std::size_t>(file.size(), 6) - rest.size());  // past any byte order mark
  const std::string_view start = rest;
  const std::string_view magic = take_line(rest);
  if (!same_name(trim(magic), "ply")) throw InputError("the file does not start with the line \"ply\".");
  const bool ends_in_return = start.substr(magic.size(), start.size() - rest.size() - magic.size()) == "\r";

  PlyHeader header{.lines = 1};
  bool has_encoding = false;
  for (std::string keyword; keyword != "end_header";) {
    if (rest.empty()) throw InputError(std::format("the file ends at line {}, before end_header.", header.lines));
    const std::string_view line = take_line(rest);
    const auto parts = words(line);
    keyword = parts.empty() ? "" : lower_case(parts[0]);
    blaming(std::format("line {}", ++header.lines), [&] {
      if (keyword == "format") set_encoding(parts, header), has_encoding = true;
      if (keyword == "element") add_element(parts, header);
      if (keyword == "property") add_property(parts, header);
      if (keyword == "comment") read_ply_comment(line, parts, header);
    });
    header.bytes = file.size() - rest.size();
    // Where lines end in CR alone, an LF after the last one is data.
    if (ends_in_return && !header.is_text && file[header.bytes - 1] == '\n') --header.bytes;
  }
  if (!has_encoding) throw InputError("the header has no format line.");
  const auto vertices = std::ranges::find_if(header.elements, [](const PlyElement& element) {
    return std::ranges::contains(Names{"vertex", "vertices", "point", "points"}, lower_case(element.name));
  });
  if (vertices == header.elements.end()) throw InputError("the header has no vertex element, so there are no points.");
  header.vertices = static_cast<std::size_t>(vertices - header.elements.begin());
  return header;
}

Schema ply_storable(const CloudOutline& cloud) {
  Schema schema{.axes = cloud.schema.axes};
  for (const Field& field : cloud.schema.fields)
    schema.add(field.name, field.type.fits_double() ? field.type : kFloat64, field.count);
  return schema;
}

std::string ply_header(const Schema& schema, const CloudOutline& cloud) {
  std::string header = "ply\nformat binary_little_endian 1.0\n" + crs_comment("comment", cloud.crs);
  if (!cloud.viewpoint.matrix().isIdentity(0))
    header += std::format("comment viewpoint {}\n", viewpoint_text(cloud.viewpoint));
  header += std::format("element vertex {}\n", cloud.count);
  for (const Field& field : schema.fields) {
    const std::string_view type = std::ranges::find(kPlyTypes, field.type, &PlyType::scalar)->name;
    for (const std::string& name : element_names(field)) header += std::format("property {} {}\n", type, name);
  }
  return header + "end_header\n";
}

}  // namespace stillmap
