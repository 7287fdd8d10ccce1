// What unset.py, missing_returns.py and switches.py put into a program, in C or C++.
// This is read before the student's code, so it includes nothing: a missing #include must show.
#ifndef VEGAS_LABS_UNSET_H
#define VEGAS_LABS_UNSET_H
#pragma GCC system_header

#ifdef __cplusplus
extern "C" void vegas_labs_fill(void* place, unsigned long size, int is_bool);
extern "C" int vegas_labs_edit(), vegas_labs_turn();

inline void vegas_labs_unset(bool& variable) { vegas_labs_fill(&variable, sizeof variable, true); }

template <class Type>
void vegas_labs_unset(Type& variable) {
    if (__is_trivially_constructible(Type)) vegas_labs_fill(&variable, sizeof variable, false);
}

template <class Type, unsigned long Size>
void vegas_labs_unset(Type (&items)[Size]) {
    for (unsigned long at = 0; at < Size && at < 8; at++) vegas_labs_unset(items[at]);
}
#else
void vegas_labs_fill(void* place, unsigned long size, int is_bool);
int vegas_labs_edit(void), vegas_labs_turn(void);
void vegas_labs_missing_return(const char* file, int line, int is_always_used);

#define vegas_labs_unset(variable) \
    vegas_labs_fill(&variable, sizeof variable, _Generic(variable, _Bool: 1, default: 0))
#endif

#endif
