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

// Scenes in and models out, in every format.

namespace lintel {

// Reads a scene file, whose format is told from its content. What is wrong with
// single nodes goes to `warnings`; a file that is no scene is an error.
// It sets `format`, if that is not null.
absl::StatusOr<Scene> ReadScene(const Engine& engine, std::string bytes,
                                Diagnostics& warnings,
                                v1::Units units = v1::UNITS_METRES,
                                v1::Format* format = nullptr);

// The same for a scene that is already a message.
absl::StatusOr<Scene> ReadScene(const Engine& engine, v1::Scene content,
                                Diagnostics& warnings, v1::Units units);

// The format that a file's name asks for.
absl::StatusOr<v1::Format> FormatOfName(std::string_view name);

// Such as ".glb". Empty for no format.
std::string_view SuffixOf(v1::Format format);

// Whether the format holds more than authored state.
bool NeedsGeometry(v1::Format format);

// Fails for an option that the format does not have.
absl::Status CheckOptions(v1::Format format, const v1::ExportOptions& options);

// Writes a file to `out`. What the file lacks goes to `warnings`.
absl::Status WriteModel(const Model& model, v1::Format format,
                        const v1::ExportOptions& options, Diagnostics& warnings,
                        Sink& out);
// Returns the file instead.
absl::StatusOr<std::string> WriteModel(const Model& model, v1::Format format,
                                       const v1::ExportOptions& options,
                                       Diagnostics& warnings);
// With the default options, and whatever it lacks.
absl::StatusOr<std::string> WriteModel(const Model& model, v1::Format format);

}  // namespace lintel

#endif  // LINTEL_FORMATS_FILES_H_
