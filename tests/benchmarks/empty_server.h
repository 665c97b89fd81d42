#ifndef LINTEL_TESTS_BENCHMARKS_EMPTY_SERVER_H_
#define LINTEL_TESTS_BENCHMARKS_EMPTY_SERVER_H_

namespace lintel {

// Answers Apply and Edit with empty messages, and does nothing else, until it
// is killed. It prints its address as `lintel serve` does.
void ServeNothing();

}  // namespace lintel

#endif  // LINTEL_TESTS_BENCHMARKS_EMPTY_SERVER_H_
