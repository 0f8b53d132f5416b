// The floaters, as the picture shows them.

#import fluid/liquid/float/floater
#import fluid/view/look

@group(0) @binding(10) var<uniform> floaters: array<Floater, MOST_FLOATERS>;
