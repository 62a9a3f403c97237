#pragma once

#include <string>

#include "judge/base/blob_io.hpp"
#include "judge/grading/prepare.hpp"

namespace gavel {

class JsonCodec;
void describe(JsonCodec& field, Program& program);

/// Stores all that judging a problem and searching it for counterexamples need: each file, and last
/// a JSON manifest that names them by hash. Returns the manifest's hash, which is the problem's
/// version. What only people read (titles, statements, editorials, attachments, hints) and what
/// only `verify` needs are left out, and so do not change the version.
std::string save_manifest(const PreparedProblem& prepared, const BlobSink& keep);

/// The problem of that version. Throws HostError if the manifest is damaged or comes from a later
/// Gavel.
PreparedProblem load_manifest(const std::string& version, const BlobSource& fetch);

}  // namespace gavel
