#ifndef LINTEL_FORMATS_IFC_MODEL_STEP_FILE_H_
#define LINTEL_FORMATS_IFC_MODEL_STEP_FILE_H_

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "formats/ifc/model/attributes.h"

namespace lintel::ifc {

// Returns `text` from its first character that is neither white space nor in a
// comment.
std::string_view SkipBlanks(std::string_view text);

// The index of a STEP file: where each entity is, and of what class. Attributes
// are parsed only when they are asked for, by a StepReader. Immutable.
class StepFile {
 public:
  struct Entry {
    TypeId type;
    Ref ref;
    // The entity's text, from the name of its class to its semicolon.
    uint32_t offset;
    uint32_t size;
  };

  static constexpr size_t kMaxBytes = size_t{1} << 30;

  // True if `text` begins as a STEP file does.
  static bool Begins(std::string_view text);

  // Fails if the file is too large, or has no IFC schema or no entities. `text`
  // must outlive the result.
  static absl::StatusOr<StepFile> Index(std::string_view text);

  // Returns the entities in the file's order.
  absl::Span<const Entry> entries() const { return entries_; }
  // Returns null if the file has no such entity.
  const Entry* Find(Ref ref) const {
    const uint32_t place = ref.number < near_places_.size()
                               ? near_places_[ref.number]
                               : FarPlaceOf(ref);
    return place == 0 ? nullptr : &entries_[place - 1];
  }
  std::string_view TextOf(const Entry& entry) const {
    return text_.substr(entry.offset, entry.size);
  }
  // Returns the name of the entity's class, as the file has it.
  std::string_view NameOf(const Entry& entry) const;

  size_t size() const { return text_.size(); }
  // True if the text ends before the file does.
  bool cut_off() const { return cut_off_; }
  // Returns a sentence for each of the first lines that were skipped.
  const std::vector<std::string>& faults() const { return faults_; }

 private:
  explicit StepFile(std::string_view text) : text_(text) {}

  uint32_t FarPlaceOf(Ref ref) const;
  void AddEntity(std::string_view statement);
  void AddFault(std::string_view fault);

  std::string_view text_;
  std::vector<Entry> entries_;
  // The place in `entries_` of each number, counting from 1. Numbers mostly run
  // on with few gaps, and index a list. The map has those that would make it
  // too long.
  std::vector<uint32_t> near_places_;
  absl::flat_hash_map<Ref, uint32_t> far_places_;
  std::vector<std::string> faults_;
  bool cut_off_ = true;
};

}  // namespace lintel::ifc

#endif  // LINTEL_FORMATS_IFC_MODEL_STEP_FILE_H_
