// Ripples that catch the sky. The surface itself stays flat.
shader_type spatial;

uniform vec3 color : source_color;

varying vec2 place;

void vertex() {
	place = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xz;
}

void fragment() {
	vec2 slope = vec2(0.0);
	vec2 wave = vec2(0.7, 0.3);
	for (int i = 0; i < 6; i++) {
		slope += normalize(wave) * cos(dot(place + slope * 0.3, wave) + TIME * length(wave) * 0.6);
		wave = mat2(vec2(-0.9, 1.1), vec2(-1.1, -0.9)) * wave;
	}
	// Far ripples would only flicker.
	slope *= 0.05 / (1.0 + length(VERTEX) * 0.03);
	NORMAL = mat3(VIEW_MATRIX) * normalize(vec3(slope.x, 1.0, slope.y));
	ALBEDO = color;
	ROUGHNESS = 0.15;
}
