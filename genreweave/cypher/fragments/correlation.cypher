// Pearson's r of x and y over `points`; null if there are under three, or one side is constant.
CALL (points) {
    UNWIND points AS p
    WITH count(*) AS n, avg(p.x * p.y) - avg(p.x) * avg(p.y) AS covariance,
        stDevP(p.x) * stDevP(p.y) AS spread
    RETURN CASE WHEN n > 2 AND spread > 1e-12 THEN round(covariance / spread, 3) END AS correlation
}
