gavel_library(contest USES judge hunt)
gavel_assets(grade ../report/grade_page)
