#pragma once

namespace dendrix {

inline constexpr int kGlyphWidth = 5;
inline constexpr int kGlyphHeight = 9;

// Whether a dot of the label font is inked, counting rows from the top. The font has ASCII letters,
// digits and punctuation, and φ τ ε κ δ α θ σ ² ± × −. Anything else is drawn as a question mark.
bool glyph_covers(char32_t letter, int column, int row);

}  // namespace dendrix
