"""LTI 1.3. Only `desk_page` may be imported without the `lti` extra."""
