#ifndef LINTEL_TESTS_FAULTS_HISTORY_H_
#define LINTEL_TESTS_FAULTS_HISTORY_H_

#include <string>
#include <vector>

#include "analysis/model.h"
#include "lintel/v1/service.pb.h"

// What a viewer saw, and a validator for each promise of Watch.

namespace lintel {

// Editor `editor`'s batch number `step`, from 1. It replaces the editor's two
// marker nodes, and moves its wall. So it is refused if the one before it was
// lost, or if it is applied again; and a state shows which batches made it.
v1::ApplyRequest StepOf(int editor, int step);
// It selects the markers, and each wall after every other step.
inline constexpr char kFlickeringQuery[] = "Group, Wall+test.Odd";
// The scene that the steps start from.
inline constexpr char kStartingScene[] =
    R"({"nodes":[{"id":"level","level":{}}]})";

struct Sighting {
  // With its fragments joined.
  v1::SceneUpdate update;
  // The first of its call.
  bool reconnected = false;
};
using History = std::vector<Sighting>;

// Each returns the first breach, and nothing if there is none.

// Sequences never go back, nor do revisions, even over a restart.
std::string CheckOrdered(const History& history);
// No publication, node or mesh comes to a viewer that has it.
std::string CheckUnique(const History& history);
// Each update starts where the last one ended, or is a snapshot.
std::string CheckNoGap(const History& history);
// Each state is that of whole steps, as many as its revision says.
std::string CheckAtomic(const History& history);
// Only a new incarnation makes a viewer start again.
std::string CheckResumable(const History& history);
std::string CheckEndsAs(const History& history, const Model& fresh);

}  // namespace lintel

#endif  // LINTEL_TESTS_FAULTS_HISTORY_H_
