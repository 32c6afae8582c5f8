// Floor tiles laid out in world space, so that separate slabs line up.
shader_type spatial;

uniform vec3 tile_color : source_color;
uniform vec3 joint_color : source_color;
uniform float joint_width = 0.012;

varying vec2 ground;

void vertex() {
	ground = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xz;
}

void fragment() {
	vec2 to_joint = abs(fract(ground + 0.5) - 0.5);
	// Blurred by one pixel, or distant joints would flicker.
	vec2 pixel = fwidth(ground);
	vec2 joint = 1.0 - smoothstep(joint_width - pixel, joint_width + pixel, to_joint);
	ALBEDO = mix(tile_color, joint_color, max(joint.x, joint.y));
	ROUGHNESS = 0.85;
}
