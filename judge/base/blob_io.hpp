#pragma once

#include <functional>
#include <string>

#include "judge/base/blob.hpp"

namespace gavel {

/// Keeps a blob under its hash.
using BlobSink = std::function<void(const Blob&)>;
/// The blob with this hash. Throws HostError if there is none.
using BlobSource = std::function<Blob(const std::string& hash)>;

}  // namespace gavel
