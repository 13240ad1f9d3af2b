#pragma once
#include "loops.h"
#define rep(i, n) for (int i = 0; i < (n); i++)
