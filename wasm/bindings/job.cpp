#include "wasm/bindings/job.h"

#include <emscripten/bind.h>

#include "core/base/error.h"
#include "core/session/point_limit.h"

namespace stillmap::bindings {
namespace {

val failure(const char* kind, const char* message) {
  return to_object({{"state", "failed"}, {"kind", kind}, {"message", message}});
}

}  // namespace

val BoundJob::step(const val& supplied) {
  try {
    return try_step(supplied);
  } catch (const TooManyPoints& error) {
    val failed = failure("input", error.what());
    failed.set("excess", to_object(error.every == 0 ? Json::object() : Json{{"every", error.every}}));
    return failed;
  } catch (const InputError& error) {
    return failure("input", error.what());
  } catch (const UsageError& error) {
    return failure("usage", error.what());
  } catch (const Json::exception& error) {
    return failure("usage", error.what());
  } catch (const std::bad_alloc&) {
    return failure("memory", "There is not enough memory for this; try fewer scans, or the command line.");
  } catch (const std::exception& error) {
    return failure("crash", error.what());
  }
}

/// A Blob takes no view of a shared heap. The copy between is reused, as fresh memory costs more than copying.
val BoundJob::to_blob(const Bytes& bytes) {
  if (staging_.isUndefined() || staging_["length"].as<std::size_t>() < bytes.size())
    staging_ = val::global("Uint8Array").new_(bytes.size() + (bytes.size() / 8));
  staging_.call<void>("set", emscripten::typed_memory_view(bytes.size(), bytes.data()));
  return val::global("Blob").new_(val::array(std::vector{staging_.call<val>("subarray", 0, bytes.size())}));
}

val BoundJob::try_step(const val& supplied) {
  for (const val& content : supplied) job_.supply(copy_bytes(content));
  const bool more = job_.step();

  val step = val::object(), output = val::array(), progress = val::object();
  for (const OutputChunk& chunk : job_.take_output()) {
    output.call<void>("push", val::array(std::vector{val(chunk.path), to_blob(chunk.bytes)}));
  }
  progress.set("stage", job_.progress().stage);
  progress.set("fraction", job_.progress().fraction);
  step.set("state", more ? "working" : "done");
  step.set("wanted", val::array(job_.wanted()));
  step.set("output", output);
  step.set("progress", progress);
  if (!more) step.set("result", result_.value());
  return step;
}

EMSCRIPTEN_BINDINGS(job) { emscripten::class_<BoundJob>("Job").function("step", &BoundJob::step); }

}  // namespace stillmap::bindings
