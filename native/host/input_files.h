#pragma once

#include <string>
#include <vector>

#include "core/session/scene.h"

namespace stillmap::cli {

/// The files that these paths name or hold, and those that KITTI keeps outside a sequence's folder.
/// A saved model that merely lies in a folder is left out.
std::vector<FileEntry> list_inputs(const std::vector<std::string>& paths, const std::string& poses);

/// The rig file that a lone input is or holds, or an empty path.
std::string rig_among(const std::vector<std::string>& paths);

/// The rig file, and the files in its sensors' folders.
std::vector<FileEntry> list_rig(const std::string& rig);

Bytes read_whole_file(const std::string& path);

/// A spelling of `file`'s path from which ".." leads where the file system would take it.
std::string with_real_folder(const std::string& file);

/// Throws "path: cannot be <action> (<what errno says>)."
[[noreturn]] void fail_on(const std::string& path, std::string_view action, int error = errno);

}  // namespace stillmap::cli
