// Draws a mesh shifted on the screen, wherever neither the mask nor another shift has been drawn.
shader_type spatial;
render_mode unshaded, cull_disabled, depth_draw_never, fog_disabled;
stencil_mode read, write, compare_not_equal, 73;

uniform vec4 color : source_color;
uniform vec2 direction;
uniform float width;

// The share of its distance by which the outline comes forward, to clear the floor or a door frame.
const float LIFT = 0.04;

void vertex() {
	vec4 view = MODELVIEW_MATRIX * vec4(VERTEX, 1.0);
	// Toward the eye, which leaves it in the same place on the screen.
	bool is_orthogonal = PROJECTION_MATRIX[3][3] != 0.0;
	view.xyz *= is_orthogonal ? vec3(1.0, 1.0, 1.0 - LIFT) : vec3(1.0 - LIFT);
	POSITION = PROJECTION_MATRIX * view;
	float pixels = width * max(VIEWPORT_SIZE.y / 720.0, 1.0);
	POSITION.xy += direction * pixels * 2.0 / VIEWPORT_SIZE * POSITION.w;
}

void fragment() {
	ALBEDO = color.rgb;
	ALPHA = color.a;
}
