// Builds the page, and starts it.

function startReplay() {
  buildAgents();
  buildEventFilters();
  buildEvents();
  listenToTimeline();
  update({ playing: !matchMedia("(prefers-reduced-motion: reduce)").matches });
  seekToAddress();
  aimCamera();
  // From above, discs and routes are legible however far away they are.
  if (!fromAbove && camera.scale < LEGIBLE) follow();
}

document.title = `${data.title} · Surefoot`;
document.body.className = survey ? "survey" : "replay";
panel("title").textContent = data.title;
buildLayers();
buildStoreys();
buildLegend();
// In a small window the legend would leave little room for the picture.
showLegend(matchMedia("(min-width: 721px) and (min-height: 540px)").matches);
listenToPicture();
listenToMap();
listenToControls([...VIEW_CONTROLS, ...(survey ? checkControls(survey) : REPLAY_CONTROLS)]);
if (survey) buildSurvey(survey);
else startReplay();
update();
