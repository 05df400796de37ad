user: |
  That reply cannot be used: ${{ faults }}

  Reply again with one corrected JSON object that fits this schema, and nothing else: ${{ schema }}
