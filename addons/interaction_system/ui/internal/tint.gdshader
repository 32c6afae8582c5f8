// Washes a surface with a colour, a little more where it turns away.
shader_type spatial;
render_mode unshaded, depth_draw_never, fog_disabled;

uniform vec4 color : source_color;

void fragment() {
	float rim = pow(1.0 - clamp(dot(NORMAL, VIEW), 0.0, 1.0), 3.0);
	ALBEDO = color.rgb;
	ALPHA = min(color.a * (1.0 + rim), 1.0);
}
