#include "statement/wording.hpp"

namespace gavel::statement {

const Wording& wording_in(std::string_view language) {
  static constexpr Wording english{
      .tongue = input::Tongue::english,
      .input = "Input",
      .output = "Output",
      .constraints = "Constraints",
      .subtasks = "Subtasks",
      .samples = "Samples",
      .sample_input = "Sample input",
      .sample_output = "Sample output",
      .sample_interaction = "Sample interaction",
      .judge = "Judge",
      .program = "Your program",
      .time_limit = "Time limit",
      .memory_limit = "Memory limit",
      .seconds = " s",
      .allowance = "slower languages get more",
      .source = "Source",
      .subtask_columns = "Subtask | Points | Further constraints",
      .no_condition = "none",
      .scored_per_test = "shared among its tests",
      .needs = "must also pass",
      .open_pdf = "This statement is a PDF file. Download it",
      .picture = "picture",
      .booklet = "Problems",
  };
  static constexpr Wording korean{
      .tongue = input::Tongue::korean,
      .input = "입력",
      .output = "출력",
      .constraints = "제한",
      .subtasks = "서브태스크",
      .samples = "예제",
      .sample_input = "예제 입력",
      .sample_output = "예제 출력",
      .sample_interaction = "예제 인터랙션",
      .judge = "채점기",
      .program = "내 프로그램",
      .time_limit = "시간 제한",
      .memory_limit = "메모리 제한",
      .seconds = "초",
      .allowance = "느린 언어는 추가 시간 있음",
      .source = "출처",
      .subtask_columns = "서브태스크 | 배점 | 추가 제한",
      .no_condition = "없음",
      .scored_per_test = "테스트마다 나누어 채점",
      .needs = "함께 통과해야 하는 서브태스크",
      .open_pdf = "이 문제의 지문은 PDF 파일이다. 내려받기",
      .picture = "그림",
      .booklet = "문제집",
  };
  return language == "ko" ? korean : english;
}

}  // namespace gavel::statement
