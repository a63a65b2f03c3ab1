#include "hiptest/rtc/output.h"

enum { MAX_HEADERS = 3 };

typedef struct {
  const char *name;
  const char *includes;  // With the headers, they define NAME as from_header.
  const char *header_names[MAX_HEADERS];
  const char *headers[MAX_HEADERS];
} layout;

#define DEFINITION "#define NAME from_header\n"

static const layout LAYOUTS[] = {
    {"quoted", "#include \"a.h\"", {"a.h"}, {DEFINITION}},
    {"angled", "#include <a.h>", {"a.h"}, {DEFINITION}},
    {"in_folder", "#include \"x/y/a.h\"", {"x/y/a.h"}, {DEFINITION}},
    {"nested",
     "#include \"a.h\"",
     {"c.h", "a.h", "b.h"},
     {DEFINITION, "#include \"b.h\"\n", "#include \"c.h\"\n"}},
    {"one_unused", "#include \"b.h\"", {"a.h", "b.h"}, {"#error never included\n", DEFINITION}},
    {"included_twice",
     "#include \"a.h\"\n#include \"a.h\"",
     {"a.h"},
     {"#pragma once\nstruct Once {};\n" DEFINITION}},
    {"no_final_newline", "#include \"a.h\"", {"a.h"}, {"#define NAME from_header"}},
};

static hiprtcProgram program_of(ht_test *t, layout files) {
  int count = 0;
  while (count < MAX_HEADERS && files.headers[count]) count++;
  const char *source = ht_format(t, "%s\n" KERNEL "NAME() {}\n", files.includes);
  hiprtcProgram program;
  HT_RTC_OK(
      hiprtcCreateProgram(&program, source, "main.cu", count, files.headers, files.header_names));
  return ht_rtc_adopt(t, program);
}

// An include finds the header that was given under its name.
// Source: hiprtc.h, on hiprtcCreateProgram.
HT_SCENARIO(rtc_header) {
  ht_subject(t, "hiprtcCreateProgram");
  hiprtcProgram program = program_of(t, *HT_AXIS_ROW(t, "layout", LAYOUTS));
  HT_BLAMING("hiprtcCreateProgram", HT_COMPILES(program, NULL));
  EXPECT_SYMBOL(code_of(t, program), "from_header");
}

// The log places an error in a header in that header, on its line.
// Source: what programs rely on.
HT_SCENARIO(rtc_header_error) {
  ht_subject(t, "hiprtcCreateProgram,hiprtcGetProgramLog");
  const layout files = {"", "#include \"broken.h\"", {"broken.h"}, {"\n\n\n\nnonsense x;\n"}};
  const char *log = HT_DOES_NOT_COMPILE(program_of(t, files), NULL);
  HT_EXPECT(strstr(log, "broken.h"), "the log does not name the header:\n%s", log);
  HT_EXPECT_ERROR_ON_LINE(log, 5);
}

// The option -I lets an include find headers in a folder of the file system.
// Source: the option -I of clang and of NVRTC.
HT_SCENARIO(rtc_include_path) {
  ht_subject(t, "hiprtcCompileProgram");
  const char *folder = write_file(t, "on_disk.h", DEFINITION, strlen(DEFINITION));
  const char *source = "#include <on_disk.h>\n" KERNEL "NAME() {}\n";
  EXPECT_SYMBOL(compile(t, source, HT_OPTIONS(ht_format(t, "-I%s", folder))), "from_header");
}
