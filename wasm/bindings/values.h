#pragma once

#include <emscripten/val.h>

#include "core/base/buffer.h"
#include "core/base/json.h"

// Copies across the boundary. No view of the heap outlives a call, since the heap may grow at any time.
namespace stillmap::bindings {

using emscripten::val;

template <class T>
val to_typed_array(const T* values, std::size_t count) {
  return val(emscripten::typed_memory_view(count, values)).call<val>("slice");
}

template <class T, class Allocator>
val to_typed_array(const std::vector<T, Allocator>& values) {
  return to_typed_array(values.data(), values.size());
}

inline Bytes copy_bytes(const val& array) {
  Bytes bytes(array["length"].as<std::size_t>());
  val(emscripten::typed_memory_view(bytes.size(), bytes.data())).call<void>("set", array);
  return bytes;
}

inline val to_object(const Json& json) {
  return val::global("JSON").call<val>("parse", json.dump(-1, ' ', false, Json::error_handler_t::replace));
}

inline Json to_json(const val& object) {
  return Json::parse(val::global("JSON").call<std::string>("stringify", object));
}

}  // namespace stillmap::bindings
