#ifndef LINTEL_FORMATS_FILES_H_
#define LINTEL_FORMATS_FILES_H_

#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "analysis/model.h"
#include "formats/sink.h"
#include "kernel/scene/diagnostic.h"
#include "kernel/scene/scene.h"
#include "kernel/schedule/engine.h"
#include "lintel/v1/format.pb.h"
#include "wire/reading.h"

// Reads scenes from files and writes models to files, in every format.

namespace lintel {

// Reads a scene file, and detects its format from its content. Faults in single
// nodes go to `warnings`; a file that is not a scene is an error. Sets
// `*format` unless `format` is null.
absl::StatusOr<Scene> ReadScene(const Engine& engine, std::string bytes,
                                Diagnostics& warnings,
                                const Reading& reading = {},
                                v1::Format* format = nullptr);

// Reads a scene that is already a message, with the same warnings.
absl::StatusOr<Scene> ReadScene(const Engine& engine, v1::Scene content,
                                Diagnostics& warnings, v1::Units units);

// Returns the format that a file name's suffix implies.
absl::StatusOr<v1::Format> FormatOfName(std::string_view name);

// Returns the format's file suffix, such as ".glb", or "" for an unknown
// format.
std::string_view SuffixOf(v1::Format format);

// True if the format holds more than authored state, and so needs a build.
bool NeedsGeometry(v1::Format format);

// Fails for an unknown format or profile, and for an option that the format
// does not have.
absl::Status CheckOptions(v1::Format format, const v1::ExportOptions& options);

// Writes the model to `out`. `warnings` gets what could not be written, such as
// a missing texture or a kind that the Pascal Editor lacks. What a format never
// holds, such as colours in an STL, gets no warning. Fails as CheckOptions
// does, and also for a scope that names an unknown level or kind, or if the
// file would be too large. Once the thread's Work is halted, the file may be
// incomplete.
absl::Status WriteModel(const Model& model, v1::Format format,
                        const v1::ExportOptions& options, Diagnostics& warnings,
                        Sink& out);
// Writes the model as above, and returns the file's bytes.
absl::StatusOr<std::string> WriteModel(const Model& model, v1::Format format,
                                       const v1::ExportOptions& options,
                                       Diagnostics& warnings);
// Returns the file's bytes with the default options, and discards any warnings.
absl::StatusOr<std::string> WriteModel(const Model& model, v1::Format format);

}  // namespace lintel

#endif  // LINTEL_FORMATS_FILES_H_
