// Planks of slightly different shades, laid out in the mesh's own space, so that it needs no UVs.
shader_type spatial;

uniform vec3 color : source_color;
uniform float width = 0.24;

varying vec3 place;
varying vec3 facing;

void vertex() {
	place = VERTEX;
	facing = NORMAL;
}

void fragment() {
	// Along a plank, and across.
	vec2 at = abs(facing.y) > 0.8 ? place.xz : vec2(place.x + place.z, place.y);
	float row = floor(at.y / width);
	vec2 plank = vec2(at.x / 3.0 + row * 0.37, at.y / width);
	float shade = fract(sin(dot(floor(plank), vec2(12.9, 78.2))) * 437.5);
	float grain = sin(at.y * 140.0 + sin(at.x * 2.0 + shade * 20.0) * 2.0);
	vec2 to_gap = abs(fract(plank + 0.5) - 0.5) * vec2(3.0, width);
	float blur = length(fwidth(at));
	float wood = smoothstep(0.004 - blur, 0.008 + blur, min(to_gap.x, to_gap.y));
	ALBEDO = color * (0.7 + 0.45 * shade + 0.05 * grain / (1.0 + blur * 200.0)) * mix(0.3, 1.0, wood);
	ROUGHNESS = 0.85;
}
