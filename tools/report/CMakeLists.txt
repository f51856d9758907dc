gavel_library(report USES judge hunt formats contest)
target_link_libraries(gavel_report PUBLIC nlohmann_json::nlohmann_json)
gavel_assets(grade grade_page)
