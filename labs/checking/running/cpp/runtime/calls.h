// What passes between the runtime and the code that adapter.py puts after a program, in C or C++.
// This is read before the student's code, so it includes nothing: a missing #include must show.
#ifndef VEGAS_LABS_CALLS_H
#define VEGAS_LABS_CALLS_H
#ifdef __cplusplus
extern "C" {
#endif

// An argument, as values.py packs it: numbers as they lie in memory, and texts each ended by a \0.
struct vegas_labs_argument {
    char* bytes;
    unsigned long size;
};
void vegas_labs_append(struct vegas_labs_argument* argument, const void* bytes, unsigned long size);

struct vegas_labs_function {
    void (*call)(struct vegas_labs_argument* arguments);  // null if its prototype does not fit
    void* address;  // null if there is no one function of that name
    void* spy;      // stands in for it, and reports what it returns
};
void vegas_labs_find(long index, struct vegas_labs_function* found);

void vegas_labs_returned_real(double number);
void vegas_labs_returned_signed(long long number);
void vegas_labs_returned_unsigned(unsigned long long number);
void vegas_labs_returned_truth(long long truth);
void vegas_labs_returned_letter(char letter);
void vegas_labs_returned_text(const char* text);
void vegas_labs_returned_string(const char* text, unsigned long length);
void vegas_labs_begin_list(void);
int vegas_labs_begin_item(void);  // false once the list is longer than any right answer
void vegas_labs_end_list(void);

void* vegas_labs_watched_address(void);
void vegas_labs_watched_has_returned(void);

#ifdef __cplusplus
}
#endif
#endif
