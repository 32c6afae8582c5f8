// Paints a frame and a diagonal brace on each face of a BoxMesh.
shader_type spatial;

uniform vec3 panel_color : source_color;
uniform vec3 frame_color : source_color;

// 1 where the signed distance is negative, with a smooth edge.
float inside(float signed_distance) {
	return clamp(0.5 - signed_distance / max(fwidth(signed_distance), 1e-5), 0.0, 1.0);
}

void fragment() {
	// A BoxMesh lays its faces out three across and two down.
	vec2 face = fract(UV * vec2(3.0, 2.0)) - 0.5;
	float to_frame = 0.38 - max(abs(face.x), abs(face.y));
	float to_brace = abs(face.x + face.y) * 0.707 - 0.055;
	float to_wood = min(to_frame, to_brace);
	float shade = mix(0.72, 1.0, smoothstep(0.0, 0.05, to_wood));
	ALBEDO = mix(panel_color * shade, frame_color, inside(to_wood));
	ROUGHNESS = 0.8;
}
