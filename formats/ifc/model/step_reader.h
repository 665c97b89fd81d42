#ifndef LINTEL_FORMATS_IFC_MODEL_STEP_READER_H_
#define LINTEL_FORMATS_IFC_MODEL_STEP_READER_H_

#include <boost/pfr/core.hpp>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/ifc/model/step_file.h"
#include "kernel/geometry/vector.h"

namespace lintel::ifc {

// Parses the attributes of one entity into a struct of geometry.h or
// products.h. An attribute that is unset, or that the file's schema lacks,
// keeps its default, and any beyond those of the struct are ignored.
class AttributeParser {
 public:
  // `text` starts with the name of the entity's class.
  explicit AttributeParser(std::string_view text);

  // Returns false if the text is damaged, or an attribute has another type.
  template <typename Entity>
  bool Parse(Entity& entity) {
    Next(entity);
    return !failed_;
  }

  // Returns the number of the attribute that was read last, counting from 1.
  int attribute() const { return attribute_; }

 private:
  template <typename T>
  void Next(T& field) {
    if constexpr (requires { Take(field); }) {
      if (failed_ || AtEnd()) return;
      ++attribute_;
      TakeUnlessUnset(field);
    } else {
      boost::pfr::for_each_field(field,
                                 [this](auto& each) { this->Next(each); });
    }
  }
  void Next(Remaining& remaining) {
    while (!failed_ && !AtEnd()) Next(remaining.values.emplace_back());
  }

  // Also takes the comma after the value.
  template <typename T>
  void TakeUnlessUnset(T& value) {
    if (!Accept('$') && !Accept('*')) Take(value);
    if (!Accept(',') && !AtEnd()) failed_ = true;
  }

  template <typename T>
  void Take(std::optional<T>& value) {
    Take(value.emplace());
  }
  template <typename T>
  void Take(std::vector<T>& list) {
    TakeList(list);
  }
  template <typename T>
  void Take(ListOf<T>& list) {
    TakeList(list);
  }
  void Take(double& number);
  void Take(int64_t& number);
  void Take(bool& flag);
  void Take(Ref& ref);
  void Take(Enum& word);
  void Take(Vec2& point);
  void Take(Vec3& point);
  void Take(Label& text);
  void Take(Select& select);
  void Take(Unused&) { Skip(); }
  void Take(Starred&) { Skip(); }

  template <typename List>
  void TakeList(List& list) {
    Expect('(');
    while (!failed_ && !AtEnd()) TakeUnlessUnset(list.emplace_back());
    Expect(')');
  }

  void TakeBare(Select& select);
  std::string_view TakeQuoted();
  // Takes a name and the parenthesis after it, or nothing if there is no name.
  std::string_view TakeTypeName();
  void Skip();

  // Returns the next character that is not blank, or 0 at the end of the text.
  char Peek() {
    if (!rest_.empty() && (rest_.front() <= ' ' || rest_.front() == '/')) {
      rest_ = SkipBlanks(rest_);
    }
    return rest_.empty() ? '\0' : rest_.front();
  }
  bool AtEnd() { return Peek() == ')'; }
  bool Accept(char wanted) {
    if (Peek() != wanted) return false;
    rest_.remove_prefix(1);
    return true;
  }
  void Expect(char wanted) { failed_ |= !Accept(wanted); }

  std::string_view rest_;
  int attribute_ = 0;
  bool failed_ = false;
};

// Reads the entities that make up one thing, such as an element's shape, and
// keeps the first fault. From then on every entity comes back with its
// defaults, so callers need check ok() only before they use the result, and in
// loops that the file does not bound. Not thread-safe.
class StepReader {
 public:
  // The most entities that may lie within one another.
  static constexpr int kMaxDepth = 64;

  // Counts as one level of nesting while it lives. A circular reference thus
  // fails, where it would otherwise recur for ever.
  class Nested {
   public:
    Nested(StepReader& reader, Ref ref);
    Nested(const Nested&) = delete;
    Nested& operator=(const Nested&) = delete;
    ~Nested() { --reader_.depth_; }

   private:
    StepReader& reader_;
  };

  // `file` must outlive this.
  explicit StepReader(const StepFile& file) : file_(file) {}

  // Returns the entity's class, or 0 after a fault. It is a fault if there is
  // no such entity.
  TypeId TypeOf(Ref ref) {
    const StepFile::Entry* const entry = Find(ref);
    return entry != nullptr ? entry->type : 0;
  }

  // Returns the name of the entity's class as the file has it, or "".
  std::string_view ClassOf(Ref ref) {
    const StepFile::Entry* const entry = Find(ref);
    return entry != nullptr ? file_.NameOf(*entry) : "";
  }

  // Returns an entity whose class has the attributes of `Entity`.
  template <typename Entity>
  Entity As(Ref ref) {
    return Parse<Entity>(Find(ref));
  }

  // Returns an entity that must be of the very class `Entity`.
  template <typename Entity>
  Entity Get(Ref ref) {
    const StepFile::Entry* const entry = Find(ref);
    if (entry == nullptr || entry->type == kType<Entity>) {
      return Parse<Entity>(entry);
    }
    FailAsNo(ref, NameOfEntity<Entity>());
    return {};
  }

  // Records a fault, such as "has no area", of an entity.
  void Fail(Ref ref, std::string_view fault);
  // Records that an entity is no `what`, such as "curve that Lintel reads".
  void FailAsNo(Ref ref, std::string_view what);

  // Counts work that the file asks for, in units of about a byte parsed or a
  // tenth of a triangle made. Returns ok(). It is a fault to spend too much, as
  // entities can that refer to one another many times over.
  bool Spend(size_t units);
  size_t spent() const { return spent_; }

  bool ok() const { return fault_.empty(); }
  // Returns a sentence that names the entity, such as "#12 IFCLINE has no end".
  const std::string& fault() const { return fault_; }
  // Returns the fault, and lets reading go on.
  std::string Recover() { return std::exchange(fault_, {}); }

 private:
  const StepFile::Entry* Find(Ref ref);

  template <typename Entity>
  Entity Parse(const StepFile::Entry* entry) {
    Entity entity = {};
    if (entry == nullptr) return entity;
    last_ = entry->ref;
    if (!Spend(entry->size)) return entity;
    AttributeParser parser(file_.TextOf(*entry));
    if (parser.Parse(entity)) return entity;
    FailAtAttribute(entry->ref, parser.attribute());
    return {};
  }
  void FailAtAttribute(Ref ref, int attribute);

  const StepFile& file_;
  std::string fault_;
  // The entity that was parsed last, which a fault with no entity is laid to.
  Ref last_;
  int depth_ = 0;
  size_t spent_ = 0;
};

}  // namespace lintel::ifc

#endif  // LINTEL_FORMATS_IFC_MODEL_STEP_READER_H_
