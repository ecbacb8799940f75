#pragma once

#include <string>
#include <string_view>

// Paths as text, with '/' between their parts. The core never touches a file system.
namespace stillmap {

/// Empty for a bare name.
std::string_view folder_of(std::string_view path);
std::string_view name_of(std::string_view path);

/// In lower case, with its dot. ".pcd.bin" is one extension.
std::string extension_of(std::string_view path);
std::string_view stem_of(std::string_view path);

/// `path` as seen from where `folder` is seen, without "." parts and with ".." resolved where it follows a name.
std::string resolve_path(std::string_view folder, std::string_view path);
std::string path_in(std::string_view folder, std::string_view name);

/// Orders numbers by value, so that "scan2" precedes "scan10", and reads stamps such as "1567410201.75" as decimals.
bool natural_less(std::string_view a, std::string_view b);

}  // namespace stillmap
