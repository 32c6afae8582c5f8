// Draws lines again a pixel to one side, since renderers have no line width.
shader_type spatial;
render_mode unshaded, fog_disabled, depth_draw_never;

uniform vec2 shift;

void vertex() {
	vec4 clip = PROJECTION_MATRIX * MODELVIEW_MATRIX * vec4(VERTEX, 1.0);
	POSITION = clip + vec4(2.0 * clip.w * shift / VIEWPORT_SIZE, 0.0, 0.0);
}

void fragment() {
	ALBEDO = OUTPUT_IS_SRGB ? COLOR.rgb : pow(COLOR.rgb, vec3(2.2));
	ALPHA = 1.0;
}
