#pragma once

// What the tests of every layer share.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "dendrix/core/error.h"
#include "dendrix/core/files.h"

// The statement throws an InputError whose message contains `text`.
#define EXPECT_REFUSED(statement, text) \
  EXPECT_THAT([&] { statement; }, testing::ThrowsMessage<InputError>(testing::HasSubstr(text)))
