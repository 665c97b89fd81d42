#ifndef LINTEL_FORMATS_IFC_MODEL_STEP_WRITER_H_
#define LINTEL_FORMATS_IFC_MODEL_STEP_WRITER_H_

#include <boost/pfr/core.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "formats/ifc/model/attributes.h"
#include "kernel/geometry/vector.h"

namespace lintel::ifc {

// Collects the entities of one IFC4 file.
class StepWriter {
 public:
  // Appends an entity, and returns a reference to it. `name` is for a class
  // that has the attributes of `Entity`, but no struct of its own.
  template <typename Entity>
  Ref Add(const Entity& entity,
          std::string_view name = NameOfEntity<Entity>()) {
    Format(entity, name);
    return AddLine();
  }

  // Like Add, but returns the earlier entity if Share has made an equal one.
  template <typename Entity>
  Ref Share(const Entity& entity) {
    Format(entity, NameOfEntity<Entity>());
    Ref& known = shared_[line_];
    return known ? known : known = AddLine();
  }

  // Returns the whole file, with its header.
  std::string Finish() const;

 private:
  template <typename Entity>
  void Format(const Entity& entity, std::string_view name) {
    line_.clear();
    Open(name);
    Put(entity);
    Close();
  }

  // Each Put appends one or more values to the line, with a comma after each.
  template <typename Entity>
  void Put(const Entity& entity) {
    boost::pfr::for_each_field(entity,
                               [this](const auto& each) { this->Put(each); });
  }
  template <typename T>
  void Put(const std::optional<T>& value) {
    value ? Put(*value) : Put(Unused{});
  }
  template <typename T>
  void Put(const std::vector<T>& list) {
    PutList(list);
  }
  template <typename T>
  void Put(const ListOf<T>& list) {
    PutList(list);
  }
  void Put(double number);
  void Put(int64_t number);
  void Put(bool flag);
  void Put(Ref ref);
  void Put(Enum word);
  void Put(Vec2 point);
  void Put(const Vec3& point);
  void Put(const Label& text);
  void Put(const Select& select);
  void Put(const Remaining& remaining);
  void Put(Unused) { line_ += "$,"; }
  void Put(std::monostate) { line_ += "$,"; }
  void Put(Starred) { line_ += "*,"; }

  template <typename List>
  void PutList(const List& list) {
    if (list.empty()) return Put(Unused{});
    Open("");
    for (const auto& each : list) Put(each);
    Close();
  }

  void Open(std::string_view name);
  void Close();
  Ref AddLine();

  std::string line_;
  std::string data_;
  uint32_t count_ = 0;
  absl::flat_hash_map<std::string, Ref> shared_;
};

}  // namespace lintel::ifc

#endif  // LINTEL_FORMATS_IFC_MODEL_STEP_WRITER_H_
