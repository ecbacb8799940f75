#pragma once

#include "core/session/scene.h"

namespace stillmap {

/// The scene's own description, with what a viewer needs: each scan's name and size, the scans of each frame, the
/// sensor's path, the field that holds intensity, the default method, and what each method lacks.
Json describe_for_viewing(Scene& scene);

}  // namespace stillmap
