// Runs the whole suite on the instruction set that ND4J_TEST_INSTRUCTION_SET names, or skips it on
// a machine without that set. This happens before main, so that Catch2's prebuilt one can be used.
#include <nd4j/native_ops.h>

#include <cstdio>
#include <cstdlib>
#include <string>

namespace conformance {
namespace {

constexpr int kSkipped = 77;

bool report_lists(const std::string& key, const std::string& word) {
  const char* text = "";
  nd4j_config(&text);
  const std::string report = std::string("\n") + text;
  const size_t start = report.find("\n" + key + ":");
  if (start == std::string::npos) {
    std::printf("the configuration report has no %s\n", key.c_str());
    std::exit(EXIT_FAILURE);
  }
  const std::string line = report.substr(start, report.find('\n', start + 1) - start) + " ";
  return line.find(" " + word + " ") != std::string::npos;
}

[[gnu::constructor]] void choose_instruction_set() {
  const char* name = std::getenv("ND4J_TEST_INSTRUCTION_SET");
  if (name == nullptr) return;
  if (!report_lists("instruction_sets", name)) {
    std::printf("this machine cannot run %s\n", name);
    std::exit(kSkipped);
  }
  if (nd4j_set_instruction_set(name) != ND4J_OK || !report_lists("instruction_set", name)) {
    std::printf("%s was not chosen: %s\n", name, nd4j_last_error());
    std::exit(EXIT_FAILURE);
  }
}

}  // namespace
}  // namespace conformance
