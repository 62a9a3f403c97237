/* Made by Gavel. Reads a test, calls @NAME@ and prints what it returns. */
#include "gavel_driver.h"
