// Tells a file's language from the ending of its name.
#ifndef FIRABI_LANGUAGES_H
#define FIRABI_LANGUAGES_H

typedef enum Language {
  LANGUAGE_UNKNOWN,
  LANGUAGE_FORTRAN,
  LANGUAGE_FORTRAN_INCLUDE, ///< The ending does not say which source form.
  LANGUAGE_C_HEADER,
  LANGUAGE_C,
  LANGUAGE_CXX
} Language;

Language languageOf(const char *path);

#endif
