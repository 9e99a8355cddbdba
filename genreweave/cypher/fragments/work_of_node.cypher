WITH *, CASE WHEN node:Work THEN node
    ELSE [(node)-[:HAS_CHAPTER|HAS_CHARACTER|REVIEWS]-(whole:Work) | whole][0] END AS w
